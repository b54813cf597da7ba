package dev.slipway.executor.plugin.supply;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread at a time do the slow work for a subject, so that the others find it done. */
final class Turns<S> {
    interface Turn extends AutoCloseable {
        @Override
        void close();
    }

    private final Map<S, Lock> locks = new ConcurrentHashMap<>();

    Turn take(S subject) throws InterruptedException {
        Lock lock = locks.computeIfAbsent(subject, any -> new ReentrantLock());
        lock.lockInterruptibly();
        return lock::unlock;
    }
}
