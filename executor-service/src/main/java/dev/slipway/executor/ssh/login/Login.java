package dev.slipway.executor.ssh.login;

import dev.slipway.executor.control.FailureException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One login, from its first packet on. It dials on a thread of its own, since several steps may wait for it. */
final class Login {
    /** OpenSSH allows ten sessions by default, and frees one only a moment after it is closed. */
    private static final int SEATS = 8;

    /** No server limits tunnels so tightly, but they share the fate and the speed of their connection. */
    private static final int TUNNELS = 32;

    private final HostTrust dialledWith;
    private final int seats;
    private final CompletableFuture<HostSession> session = new CompletableFuture<>();
    private final AtomicReference<@Nullable String> loginFiles = new AtomicReference<>();
    private final Thread dialling;
    private volatile boolean retired;
    private volatile boolean shared;

    // Guarded by the pool's lock.
    private int taken;
    private long idleSince;

    Login(Dialer dialer, Itinerary way, boolean forTunnels, boolean shareable) {
        this.dialledWith = way.trust();
        this.seats = forTunnels ? TUNNELS : SEATS;
        this.retired = !shareable;
        this.dialling = Thread.ofVirtual().name("ssh-login").unstarted(() -> dial(dialer, way));
    }

    void start() {
        dialling.start();
    }

    private void dial(Dialer dialer, Itinerary way) {
        try {
            HostSession dialled = dialer.dial(way);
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

    Handshake handshake() {
        return Handshake.of(session.join());
    }

    boolean isTrustedBy(HostTrust trust) {
        return session.isDone() ? isOpen() && trust.acceptsAllOf(handshake()) : trust.equals(dialledWith);
    }

    boolean hasSeatFor(HostTrust trust) {
        return !retired && taken < seats && isTrustedBy(trust);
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
