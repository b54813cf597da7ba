package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import dev.slipway.executor.control.FailureException;
import java.io.IOException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One login, from its first packet on. It dials on a thread of its own, since several steps may wait for it. */
final class Login {
    /** OpenSSH allows ten sessions by default, and frees one only a moment after it is closed. */
    private static final int SEATS = 8;

    private final HostTrust dialledWith;
    private final CompletableFuture<HostSession> session = new CompletableFuture<>();
    private final AtomicReference<@Nullable String> loginFiles = new AtomicReference<>();
    private final Thread dialling;
    private volatile boolean retired;
    private volatile boolean shared;

    // Guarded by the pool's lock.
    private int taken;
    private long idleSince;

    Login(Dialer dialer, Connection connection, HostTrust trust, boolean shareable) {
        this.dialledWith = trust;
        this.retired = !shareable;
        this.dialling = Thread.ofVirtual().name("ssh-login").unstarted(() -> dial(dialer, connection));
    }

    void start() {
        dialling.start();
    }

    private void dial(Dialer dialer, Connection connection) {
        try {
            HostSession dialled = dialer.dial(connection, dialledWith);
            if (!session.complete(dialled)) {
                dialled.close(true);
            }
        } catch (IOException | FailureException | InterruptedException | RuntimeException | LinkageError e) {
            session.completeExceptionally(e);
        }
    }

    CompletableFuture<HostSession> session() {
        return session;
    }

    PublicKey hostKey() {
        return Objects.requireNonNull(Handshake.of(session.join()).shown());
    }

    boolean isTrustedBy(HostTrust trust) {
        return session.isDone() ? isOpen() && trust.accepts(hostKey()) : trust.equals(dialledWith);
    }

    boolean hasSeatFor(HostTrust trust) {
        return !retired && taken < SEATS && isTrustedBy(trust);
    }

    void take() {
        if (++taken > 1) {
            shared = true;
        }
    }

    void release() {
        taken--;
        idleSince = System.nanoTime();
    }

    /** No further step may join it. Those that have it go on. */
    void retire() {
        retired = true;
    }

    /** Whether the files that a login reads are as this login's first shell found them. */
    boolean stillMatches(String fingerprint) {
        String first = loginFiles.compareAndExchange(null, fingerprint);
        return first == null || first.equals(fingerprint);
    }

    boolean hasServed() {
        return loginFiles.get() != null;
    }

    boolean isCrowded() {
        return shared && session.isDone() && !session.isCompletedExceptionally();
    }

    boolean isSpent(Duration idleLimit) {
        return taken == 0 && (retired || !isOpen() || System.nanoTime() - idleSince > idleLimit.toNanos());
    }

    boolean isSilentFor(Duration limit) {
        return isOpen() && session.join().silence().compareTo(limit) > 0;
    }

    private boolean isOpen() {
        return session.isDone()
                && !session.isCompletedExceptionally()
                && session.join().isOpen();
    }

    void close() {
        if (session.completeExceptionally(new IOException("the login was given up"))) {
            dialling.interrupt();
        } else if (!session.isCompletedExceptionally()) {
            session.join().close(true);
        }
    }
}
