package dev.slipway.executor.control;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Does all of a step's waiting, so that a cancellation, the deadline or an interrupt ends any wait at once. */
public final class Watch {
    private static final Duration LONGEST_PARK = Duration.ofMinutes(1);

    private final Thread thread = Thread.currentThread();
    private final CompletableFuture<Void> cancellation;
    private final Instant deadline;

    /** Only the thread that makes a watch may wait on it. */
    public Watch(CompletableFuture<Void> cancellation, Instant deadline) {
        this.cancellation = cancellation;
        this.deadline = deadline;
        wakeOn(cancellation);
    }

    /** A watch that only time ends. */
    public static Watch within(Duration limit) {
        return new Watch(new CompletableFuture<>(), Instant.now().plus(limit));
    }

    public void check() throws StoppedException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (cancellation.isDone()) {
            throw new StoppedException(StoppedException.Reason.CANCEL);
        }
        if (!Instant.now().isBefore(deadline)) {
            throw new StoppedException(StoppedException.Reason.TIMEOUT);
        }
    }

    /** Returns whether the future completed, in either way, before {@code limit}. */
    public boolean await(CompletableFuture<?> future, Instant limit) throws StoppedException, InterruptedException {
        wakeOn(future);
        Instant end = limit.isBefore(deadline) ? limit : deadline;
        while (true) {
            check();
            Instant now = Instant.now();
            if (future.isDone() || !now.isBefore(limit)) {
                return future.isDone();
            }
            boolean soon = end.isBefore(now.plus(LONGEST_PARK));
            LockSupport.parkNanos(this, (soon ? Duration.between(now, end) : LONGEST_PARK).toNanos());
        }
    }

    public void pauseUntil(Instant end) throws StoppedException, InterruptedException {
        await(new CompletableFuture<>(), end);
    }

    private void wakeOn(CompletableFuture<?> future) {
        var unused = future.whenComplete((value, failure) -> LockSupport.unpark(thread));
    }
}
