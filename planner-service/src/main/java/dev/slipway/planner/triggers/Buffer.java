package dev.slipway.planner.triggers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.tasks.GoDuration;
import dev.slipway.contracts.tasks.BufferPeriod;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a change back until things have been quiet for {@code min}, and at most for {@code max}. */
final class Buffer {
    private @Nullable String digest;
    private @Nullable Instant first;
    private Instant last = Instant.EPOCH;

    /** Something with this digest is yet to be applied. */
    void hold(String current, Instant now) {
        if (first == null || !current.equals(digest)) {
            last = now;
        }
        first = requireNonNullElse(first, now);
        digest = current;
    }

    void clear() {
        first = null;
    }

    /** When what is held is due. */
    Optional<Instant> due(@Nullable BufferPeriod period) {
        if (first == null || period == null || !Boolean.TRUE.equals(period.enabled())) {
            return Optional.ofNullable(first);
        }
        return Optional.of(Collections.min(List.of(
                last.plus(GoDuration.parse(requireNonNull(period.min()))),
                first.plus(GoDuration.parse(requireNonNull(period.max()))))));
    }
}
