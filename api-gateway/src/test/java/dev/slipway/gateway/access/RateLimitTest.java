package dev.slipway.gateway.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.access.Grant;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.RefusedException;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RateLimitTest {
    private final AtomicLong now = new AtomicLong();
    private final TimeMeter clock = new TimeMeter() {
        @Override
        public long currentTimeNanos() {
            return now.get();
        }

        @Override
        public boolean isWallClockBased() {
            return false;
        }
    };

    @Test
    void aSecondsRequestsMayComeAtOnceAndThenTheRateHolds() {
        RateLimit limit = new RateLimit(200, clock);
        IntStream.range(0, 200).forEach(request -> limit.count(Identity.ADMIN));
        assertThatThrownBy(() -> limit.count(Identity.ADMIN))
                .hasMessageContainingAll("200 a second", "slipway.limits.requests-per-second");

        limit.count(Identity.anonymous("127.0.0.1", Role.VIEWER));
        for (int request = 0; request < 1000; request++) {
            now.addAndGet(Duration.ofMillis(5).toNanos());
            limit.count(Identity.ADMIN);
        }
        assertThatThrownBy(() -> limit.count(Identity.ADMIN)).isInstanceOf(RefusedException.class);
    }

    @Test
    void zeroLiftsTheServersLimitButNotATokensOwn() {
        RateLimit limit = new RateLimit(0, clock);
        Identity slow = new Identity("1", "slow", Identity.Kind.TOKEN, Grant.everywhere(Role.VIEWER), 1);
        IntStream.range(0, 1000).forEach(request -> limit.count(Identity.ADMIN));
        limit.count(slow);
        assertThatThrownBy(() -> limit.count(slow)).hasMessageContaining("the token's own limit");
    }
}
