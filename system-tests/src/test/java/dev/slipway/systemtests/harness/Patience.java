package dev.slipway.systemtests.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The one limit on every wait. It is there to end a test that hangs, so it is far longer than anything takes. */
public final class Patience {
    public static final Duration LIMIT = Duration.ofMinutes(4);

    private Patience() {}

    public static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .atMost(LIMIT)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100));
    }
}
