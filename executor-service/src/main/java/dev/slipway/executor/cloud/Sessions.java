package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.hcl.value.Value;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Keeps one session for each run and {@code provider} block, until no step has used it for a while. */
final class Sessions<S extends Session> {
    private static final Logger LOG = Logger.getLogger(Sessions.class);
    private static final Duration LOGIN_LIMIT = Duration.ofMinutes(2);
    private static final Executor WHEN_IDLE =
            CompletableFuture.delayedExecutor(30, TimeUnit.SECONDS, Thread::startVirtualThread);

    private record Key(String run, Value arguments) {}

    /** A session and its users. Each {@link #enter} is followed by one {@link #leave}. */
    final class Shared {
        final CompletableFuture<S> session = new CompletableFuture<>();
        private final Key key;
        private int users;
        private long entries;

        private Shared(Key key) {
            this.key = key;
        }

        Attributes arguments() {
            return new Attributes(cloud.provider().schema().arguments().type(), key.arguments());
        }
    }

    final Cloud<S> cloud;
    private final Map<Key, Shared> open = new HashMap<>();

    Sessions(Cloud<S> cloud) {
        this.cloud = cloud;
    }

    synchronized Shared enter(String run, Attributes arguments, Surroundings surroundings) {
        Shared shared = open.compute(new Key(run, arguments.toValue()), (key, earlier) -> {
            if (earlier != null && !earlier.session.isCompletedExceptionally()) {
                return earlier;
            }
            Shared fresh = new Shared(key);
            // On a thread of its own, since the step that asks first may be stopped while others wait.
            Thread.startVirtualThread(() -> logIn(fresh.session, arguments, surroundings));
            return fresh;
        });
        shared.users++;
        shared.entries++;
        return shared;
    }

    synchronized void leave(Shared shared) {
        if (--shared.users == 0) {
            long entries = shared.entries;
            WHEN_IDLE.execute(() -> closeIfIdle(shared, entries));
        }
    }

    private void logIn(CompletableFuture<S> session, Attributes arguments, Surroundings surroundings) {
        try {
            session.complete(cloud.open(arguments, surroundings, Call.detached(LOGIN_LIMIT)));
        } catch (FailureException e) {
            session.completeExceptionally(new ProviderException(e.code(), e.getMessage()));
        } catch (ProviderException e) {
            // A login changes nothing, however it fails.
            session.completeExceptionally(new ProviderException(e.code(), e.getMessage()));
        } catch (RuntimeException | Error e) {
            session.completeExceptionally(e);
        }
    }

    private void closeIfIdle(Shared shared, long entries) {
        synchronized (this) {
            if (shared.entries != entries) {
                return;
            }
            open.remove(shared.key, shared);
        }
        var unused = shared.session.thenAccept(session -> {
            try {
                session.close();
            } catch (RuntimeException e) {
                LOG.debugf(
                        e, "A session with %s did not close", cloud.provider().localName());
            }
        });
    }
}
