package dev.slipway.state.executors;

import dev.slipway.contracts.api.ExecutorView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.work.Presence;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Credentials;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Database;
import dev.slipway.state.http.Pages;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;

/** Hears from executors, and lists those that it has heard from lately. */
@Path("/internal/v1")
public class ExecutorRegistry {
    private static final Duration REMEMBERED = Duration.ofHours(1);

    private final Database database;
    private final Credentials credentials;

    ExecutorRegistry(Database database, Credentials credentials) {
        this.database = database;
        this.credentials = credentials;
    }

    @POST
    @Path("executors")
    @CalledBy(Role.EXECUTOR)
    public Uni<Void> hear(@RestHeader String authorization, Presence word) {
        credentials.identify(authorization).requirePool(word.pool());
        Instant now = Instant.now();
        return database.transaction(session -> session.find(ExecutorRow.class, word.executor())
                .chain(known -> {
                    if (known == null) {
                        return enrol(session, word, now);
                    }
                    known.hear(word, now);
                    return Uni.createFrom().voidItem();
                }));
    }

    @GET
    @Path("executors")
    public Uni<Page<ExecutorView>> list(@RestQuery @DefaultValue("") String cursor, @RestQuery int limit) {
        Instant now = Instant.now();
        return database.read(session -> session.createSelectionQuery(
                                "from ExecutorRow where name > :cursor and seenAt >= :since order by name",
                                ExecutorRow.class)
                        .setParameter("cursor", cursor)
                        .setParameter("since", now.minus(REMEMBERED))
                        .setMaxResults(Pages.rowsFor(limit))
                        .getResultList())
                .map(rows -> Pages.of(rows, limit, row -> row.view(now), ExecutorRow::name));
    }

    /** The table grows only here, so this is also where it is pruned. */
    private static Uni<Void> enrol(Mutiny.Session session, Presence first, Instant now) {
        return session.createMutationQuery("delete from ExecutorRow where seenAt < :since")
                .setParameter("since", now.minus(REMEMBERED))
                .executeUpdate()
                .chain(() -> session.persist(new ExecutorRow(first, now)));
    }
}
