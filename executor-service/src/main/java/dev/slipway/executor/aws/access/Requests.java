package dev.slipway.executor.aws.access;

import dev.slipway.configuration.schema.Timeouts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * Makes one service's requests. The SDK's own retries are off, since they cannot be cancelled, do not wait for a slot,
 * and hide whether an earlier try may have taken effect.
 */
public final class Requests {
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Service service;
    private final List<Slots> limits;
    private final int retries;
    private final int connectionRetries;

    Requests(Service service, List<Slots> limits, int retries, int connectionRetries) {
        this.service = service;
        this.limits = limits;
        this.retries = retries;
        this.connectionRetries = connectionRetries;
    }

    public <T> T repeatable(Call call, Supplier<T> request) {
        return make(call, true, request);
    }

    public <T> T once(Call call, Supplier<T> request) {
        return make(call, false, request);
    }

    private <T> T make(Call call, boolean repeatable, Supplier<T> request) {
        List<Fault.Kind> faults = new ArrayList<>();
        Predicate<RuntimeException> passing = failure -> {
            if (!(failure instanceof Fault fault)) {
                return false;
            }
            faults.add(fault.kind);
            return faults.size() <= retries
                    && switch (fault.kind) {
                        case REFUSED -> false;
                        case THROTTLED -> true;
                        case UNSENT -> Collections.frequency(faults, Fault.Kind.UNSENT) <= connectionRetries;
                        case UNCERTAIN -> repeatable;
                    };
        };
        try {
            return call.retry(Timeouts.LONGEST, passing, () -> within(limits, call, request));
        } catch (Fault last) {
            String message = String.valueOf(last.getMessage());
            throw faults.contains(Fault.Kind.UNCERTAIN)
                    ? ProviderException.uncertain(last.code, message)
                    : new ProviderException(last.code, message);
        } catch (ProviderException other) {
            throw other.status() == StepStatus.FAILED && faults.contains(Fault.Kind.UNCERTAIN)
                    ? ProviderException.uncertain(other.code(), other.getMessage())
                    : other;
        }
    }

    private <T> T within(List<Slots> remaining, Call call, Supplier<T> request) {
        return remaining.isEmpty()
                ? send(call, request)
                : remaining.getFirst().use(call, () -> within(remaining.subList(1, remaining.size()), call, request));
    }

    /** On a thread of its own, so that a silent server cannot hold up a cancellation. */
    private <T> T send(Call call, Supplier<T> request) {
        call.check();
        CompletableFuture<T> reply = new CompletableFuture<>();
        Thread sender = Thread.startVirtualThread(() -> {
            try {
                reply.complete(request.get());
            } catch (SdkException e) {
                reply.completeExceptionally(Fault.of(service, e));
            } catch (RuntimeException | Error e) {
                reply.completeExceptionally(e);
            }
        });
        Supplier<String> subject = () -> service.title + " to answer";
        try {
            return call.join(subject, reply);
        } catch (ProviderException stop) {
            // A reply that is on its way saves the next run a search for what the request made.
            try {
                return call.aftermath(GRACE).join(subject, reply);
            } catch (ProviderException | Fault none) {
                throw stop;
            }
        } finally {
            if (!reply.isDone()) {
                sender.interrupt();
            }
        }
    }
}
