package dev.slipway.state.database;

import io.quarkus.vertx.core.runtime.context.VertxContextSafetyToggle;
import io.smallrye.common.vertx.VertxContext;
import io.smallrye.mutiny.CompositeException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.NoStackTraceThrowable;
import io.vertx.sqlclient.ClosedConnectionException;
import io.vertx.sqlclient.DatabaseException;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * Runs each piece of work in a session and a Vert.x context of its own. So it can be called from any thread, several
 * can run side by side, and a client that hangs up does not cut a transaction short.
 */
@Singleton
public final class Database {
    private final Mutiny.SessionFactory sessions;
    private final Vertx vertx;

    Database(Mutiny.SessionFactory sessions, Vertx vertx) {
        this.sessions = sessions;
        this.vertx = vertx;
    }

    public <T> Uni<T> transaction(Function<Mutiny.Session, Uni<T>> work) {
        return isolated(() -> sessions.withTransaction(work));
    }

    public <T> Uni<T> read(Function<Mutiny.Session, Uni<T>> work) {
        return isolated(() -> sessions.withSession(session -> work.apply(session.setDefaultReadOnly(true))));
    }

    private <T> Uni<T> isolated(Supplier<Uni<? extends T>> work) {
        return Uni.createFrom().emitter(emitter -> {
            Context context = VertxContext.createNewDuplicatedContext(vertx.getOrCreateContext());
            VertxContextSafetyToggle.setContextSafe(context, true);
            context.runOnContext(ignored -> Uni.createFrom()
                    .<T>deferred(work)
                    .onFailure(Database::isOutage)
                    .transform(PersistenceException::new)
                    .subscribe()
                    .with(emitter::complete, emitter::fail));
        });
    }

    /** Hibernate passes a failure to connect on as it is, and a caller would then take it for a bug and not try again. */
    private static boolean isOutage(Throwable failure) {
        return failure instanceof IOException
                || failure instanceof ClosedConnectionException
                || failure instanceof DatabaseException
                // The pool has no type of its own for a wait that has timed out.
                || (failure instanceof NoStackTraceThrowable && "Timeout".equals(failure.getMessage()))
                || (failure instanceof CompositeException withRollback
                        && withRollback.getCauses().stream().anyMatch(Database::isOutage));
    }
}
