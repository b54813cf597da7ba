package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.state.RefusedException;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;

/** Gives each caller a bucket that holds one second's requests. */
final class RateLimit {
    private static final int MOST_CALLERS = 100_000;
    private static final Duration PERIOD = Duration.ofSeconds(1);

    private final Cache<String, Bucket> buckets = Caffeine.newBuilder()
            .maximumSize(MOST_CALLERS)
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();
    private final int usual;
    private final TimeMeter clock;

    /** {@code usual} is 0 for no limit. */
    RateLimit(int usual) {
        this(usual, TimeMeter.SYSTEM_NANOTIME);
    }

    RateLimit(int usual, TimeMeter clock) {
        this.usual = usual;
        this.clock = clock;
    }

    void count(Identity caller) {
        int rate = requireNonNullElse(caller.requestsPerSecond(), usual);
        if (rate > 0 && !buckets.get(caller.id(), id -> bucket(rate)).tryConsume(1)) {
            String limit = caller.requestsPerSecond() == null
                    ? "the limit slipway.limits.requests-per-second"
                    : "the token's own limit";
            throw new RefusedException(
                    429,
                    "rate_limited",
                    "\"" + caller.name() + "\" has sent more requests than " + rate + " a second, " + limit + ".");
        }
    }

    private Bucket bucket(int rate) {
        return Bucket.builder()
                .addLimit(limit -> limit.capacity(rate).refillGreedy(rate, PERIOD))
                .withCustomTimePrecision(clock)
                .build();
    }
}
