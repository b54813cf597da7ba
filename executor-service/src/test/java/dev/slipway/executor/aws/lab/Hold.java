package dev.slipway.executor.aws.lab;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** Lets a request take effect, and keeps its reply until the test says what becomes of it. */
public final class Hold implements Rule {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch decided = new CountDownLatch(1);
    private volatile boolean dropped;

    @Override
    public Reply answer(Request request, Function<Request, Reply> moto) throws InterruptedException {
        Reply reply = moto.apply(request);
        reached.countDown();
        decided.await();
        return dropped ? Reply.LOST : reply;
    }

    /** Returns when moto has answered a request. */
    public void awaitReached() {
        await("a request is held")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> reached.getCount() == 0);
    }

    public void release() {
        decided.countDown();
    }

    public void drop() {
        dropped = true;
        decided.countDown();
    }
}
