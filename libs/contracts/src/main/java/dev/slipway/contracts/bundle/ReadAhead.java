package dev.slipway.contracts.bundle;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Gives a file's chunks in order, and fetches the next ones while the reader is busy with the last. */
final class ReadAhead implements AutoCloseable {
    private static final int DEPTH = 3;

    /** Bounds the memory of a whole fleet's uploads. A reader that finds none fetches for itself. */
    private static final Semaphore SPARE = new Semaphore(12);

    private final Blobs blobs;
    private final List<String> ids;
    private final Deque<FutureTask<byte[]>> ahead = new ArrayDeque<>();
    private int given;

    ReadAhead(Blobs blobs, List<String> ids) {
        this.blobs = blobs;
        this.ids = ids;
    }

    byte[] next() {
        String id = ids.get(given++);
        FutureTask<byte[]> fetched = ahead.poll();
        if (fetched != null) {
            SPARE.release();
        }
        while (ahead.size() < DEPTH && given + ahead.size() < ids.size() && SPARE.tryAcquire()) {
            String later = ids.get(given + ahead.size());
            ahead.add(new FutureTask<>(() -> blobs.get(later)));
            Thread.ofVirtual().name("bundle-reader").start(ahead.getLast());
        }
        if (fetched == null) {
            return blobs.get(id);
        }
        // After a failure or an interrupt the store is asked directly, so that the caller sees the store's own answer.
        try {
            return fetched.get();
        } catch (InterruptedException e) {
            fetched.cancel(true);
            Thread.currentThread().interrupt();
            return blobs.get(id);
        } catch (ExecutionException e) {
            return blobs.get(id);
        }
    }

    @Override
    public void close() {
        ahead.forEach(fetch -> fetch.cancel(true));
        SPARE.release(ahead.size());
        ahead.clear();
    }
}
