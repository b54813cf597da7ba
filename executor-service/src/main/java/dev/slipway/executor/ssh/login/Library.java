package dev.slipway.executor.ssh.login;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.common.util.security.SecurityUtils;

/**
 * Loads the SSH library and its cryptography once, on a platform thread.
 *
 * <p>That takes seconds. Virtual threads that wait for a class to be initialised may hold on to their carriers, and a
 * fleet's steps would then stall every other virtual thread, those that renew leases included.
 */
public final class Library {
    private static final CountDownLatch LOADED = new CountDownLatch(1);
    private static final AtomicBoolean BEGUN = new AtomicBoolean();

    private Library() {}

    public static void beginLoading() {
        if (BEGUN.compareAndSet(false, true)) {
            Thread.ofPlatform().daemon().name("ssh-loader").start(Library::load);
        }
    }

    public static void awaitLoaded() throws InterruptedException {
        beginLoading();
        LOADED.await();
    }

    private static void load() {
        try {
            SecurityUtils.getKeyPairResourceParser();
            ClientBuilder.builder().build();
        } finally {
            LOADED.countDown();
        }
    }
}
