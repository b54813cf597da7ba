package dev.slipway.executor.ssh.login;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Caps the logins that are under way at one server, over all runs. */
final class Turnstiles {
    /** By default OpenSSH drops connections at random once ten have not yet logged in, and Dropbear after five. */
    private static final int AT_ONCE = 4;

    private final Map<String, Turnstile> busy = new ConcurrentHashMap<>();

    private record Turnstile(Semaphore turns, int users) {}

    interface Turn extends AutoCloseable {
        @Override
        void close();
    }

    Turn enter(String endpoint) throws InterruptedException {
        Semaphore turns = busy.merge(
                        endpoint,
                        new Turnstile(new Semaphore(AT_ONCE, true), 1),
                        (old, unused) -> new Turnstile(old.turns(), old.users() + 1))
                .turns();
        try {
            turns.acquire();
        } catch (InterruptedException e) {
            leave(endpoint);
            throw e;
        }
        return () -> {
            turns.release();
            leave(endpoint);
        };
    }

    private void leave(String endpoint) {
        busy.computeIfPresent(
                endpoint, (key, old) -> old.users() == 1 ? null : new Turnstile(old.turns(), old.users() - 1));
    }
}
