package dev.slipway.executor.ssh.login;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.common.future.SshFuture;

/** The library's own wait holds a monitor, which would pin a virtual thread. */
final class Futures {
    private Futures() {}

    /** Returns whether the future completed in time. */
    static <T extends SshFuture<T>> boolean await(T future, Duration limit) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        future.addListener(unused -> done.countDown());
        return done.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    }
}
