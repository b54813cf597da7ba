package dev.slipway.executor.ssh.login;

import dev.slipway.contracts.work.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shares logins among the batches of a run, and closes those that are idle or dead. */
public final class LoginPool implements AutoCloseable {
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(500);

    private final Duration idleLimit;
    private final Duration silenceLimit;
    private final Dialer dialer;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<LoginKey, List<Login>> logins = new HashMap<>();
    private @Nullable Thread sweeper;

    /** {@code silenceLimit}: a host that sends nothing for this long, not even to a keep-alive, counts as lost. */
    public LoginPool(Duration idleLimit, Duration silenceLimit) {
        this.idleLimit = idleLimit;
        this.silenceLimit = silenceLimit;
        this.dialer = new Dialer(silenceLimit.dividedBy(4));
    }

    /** Returns at once. The login may still be under way. One that is not to be shared is always new. */
    public Seat take(LoginKey key, Connection connection, HostTrust trust, boolean share) {
        Connection through = connection.bastion();
        if (through == null) {
            return take(key, new Itinerary(connection, trust, null, connection.proxy()), share);
        }
        LoginKey shared = LoginKey.ofBastion(key.run(), through, connection.proxy());
        Itinerary first = new Itinerary(through, Objects.requireNonNull(trust.bastion()), null, connection.proxy());
        Bastion bastion = new Bastion(through, () -> take(shared, first, true));
        return take(key, new Itinerary(connection, trust, bastion, null), share);
    }

    private Seat take(LoginKey key, Itinerary way, boolean share) {
        HostTrust trust = way.trust();
        lock.lock();
        try {
            List<Login> candidates = logins.computeIfAbsent(key, unused -> new ArrayList<>());
            Login login = candidates.stream()
                    .filter(candidate -> share && candidate.hasSeatFor(trust))
                    .findFirst()
                    .orElse(null);
            if (login == null) {
                login = new Login(dialer, way, key.forTunnels(), share);
                candidates.add(login);
                login.start();
            }
            login.take();
            if (sweeper == null) {
                sweeper = Thread.ofVirtual().name("ssh-sweeper").start(this::sweep);
            }
            return new Seat(this, login, trust);
        } finally {
            lock.unlock();
        }
    }

    public int size() {
        lock.lock();
        try {
            return logins.values().stream().mapToInt(List::size).sum();
        } finally {
            lock.unlock();
        }
    }

    void release(Login login) {
        boolean spent;
        lock.lock();
        try {
            login.release();
            spent = login.isSpent(idleLimit);
            if (spent) {
                login.retire();
            }
        } finally {
            lock.unlock();
        }
        if (spent) {
            login.close();
        }
    }

    private void sweep() {
        try {
            do {
                Thread.sleep(SWEEP_INTERVAL);
                remove(login -> login.isSpent(idleLimit) || login.isSilentFor(silenceLimit))
                        .forEach(Login::close);
            } while (!restIfEmpty());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean restIfEmpty() {
        lock.lock();
        try {
            if (logins.isEmpty()) {
                sweeper = null;
                dialer.forgetKeys();
            }
            return logins.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    private List<Login> remove(Predicate<Login> condition) {
        List<Login> removed = new ArrayList<>();
        lock.lock();
        try {
            for (List<Login> candidates : logins.values()) {
                List<Login> matching = candidates.stream().filter(condition).toList();
                candidates.removeAll(matching);
                removed.addAll(matching);
            }
            logins.values().removeIf(List::isEmpty);
        } finally {
            lock.unlock();
        }
        return removed;
    }

    @Override
    public void close() {
        remove(login -> true).forEach(Login::close);
        dialer.close();
    }
}
