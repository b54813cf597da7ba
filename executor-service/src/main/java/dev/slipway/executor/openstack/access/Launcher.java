package dev.slipway.executor.openstack.access;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Creates objects in a cloud that has no client tokens, so that a request is repeated only after a look. */
public final class Launcher {
    /** How long a create whose reply was lost may still take effect. */
    public static final Duration GRACE = Duration.ofSeconds(30);

    private static final int TRIES = 3;

    private Launcher() {}

    /** Gives what {@code create} made, or what {@code look} finds after its reply was lost. */
    public static <T> T launch(Supplier<T> create, Supplier<Optional<T>> look, Call call) {
        for (int tries = 1; ; tries++) {
            try {
                return create.get();
            } catch (ProviderException e) {
                boolean refused = e.status() == StepStatus.FAILED;
                if ((refused && tries == 1)
                        || e.status() == StepStatus.CANCELLED
                        || e.code().equals(ProviderException.TIMEOUT)) {
                    throw e;
                }
                call.notice(e.getMessage() + " Looking for what the request may have made.");
                // A repeat may be refused just because an earlier try has taken effect after all.
                Optional<T> made = lookAfter(e, refused ? Instant.EPOCH : Instant.now(), look, call);
                if (made.isPresent()) {
                    return made.get();
                }
                if (refused || tries == TRIES) {
                    throw e;
                }
            }
        }
    }

    /** Looks until something shows, or until a request that was sent at that time can no longer be under way. */
    public static <T> Optional<T> search(Instant sent, Supplier<Optional<T>> look, Call call) {
        Instant end = Collections.min(List.of(sent, Instant.now())).plus(GRACE);
        return call.await(() -> "OpenStack to show whether an earlier request made anything", () -> {
            boolean last = Instant.now().isAfter(end);
            Optional<T> found = look.get();
            return found.isPresent() || last ? Optional.of(found) : Optional.empty();
        });
    }

    private static <T> Optional<T> lookAfter(
            ProviderException failure, Instant sent, Supplier<Optional<T>> look, Call call) {
        try {
            return search(sent, look, call);
        } catch (ProviderException e) {
            throw e.status() == StepStatus.CANCELLED
                    ? e
                    : ProviderException.uncertain(failure.code(), failure.getMessage() + " " + e.getMessage());
        }
    }
}
