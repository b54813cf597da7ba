package dev.slipway.state.access;

import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.state.database.Database;
import dev.slipway.state.http.Pages;
import dev.slipway.state.http.Refusals;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Stores, finds and revokes credentials. */
@Path("/internal/v1/credentials")
public class CredentialRoutes {
    /** How long an expired credential stays, so that its holder is told why it is refused. */
    private static final Duration KEPT = Duration.ofDays(30);

    private final Database database;

    CredentialRoutes(Database database) {
        this.database = database;
    }

    @POST
    public Uni<Void> store(AccessCalls.NewCredential credential) {
        Instant now = Instant.now();
        return database.transaction(
                session -> session.createMutationQuery("delete from CredentialRow where expiresAt < :limit")
                        .setParameter("limit", now.minus(KEPT))
                        .executeUpdate()
                        .chain(() -> session.persist(new CredentialRow(credential, now))));
    }

    @POST
    @Path("lookups")
    public Uni<AccessCalls.Found> find(AccessCalls.Secret secret) {
        Uni<AccessCalls.Found> found = database.read(session -> session.createSelectionQuery(
                        "from CredentialRow where digest = :digest and form = :form", CredentialRow.class)
                .setParameter("digest", secret.digest())
                .setParameter("form", secret.form())
                .getSingleResultOrNull()
                .onItem()
                .ifNotNull()
                .transformToUni(
                        row -> session.find(CredentialRow.class, row.identity().id())
                                .map(origin -> row.credential(origin, Instant.now())))
                .map(AccessCalls.Found::new));
        return secret.form() == AccessCalls.Form.LINK ? found.chain(this::spend) : found;
    }

    @POST
    @Path("sessions/{id}/end")
    public Uni<Void> endSession(@RestPath String id) {
        return delete(id, AccessCalls.Form.SESSION).replaceWithVoid();
    }

    @GET
    @Path("tokens")
    public Uni<Page<TokenView>> tokens(
            @RestQuery boolean all, @RestQuery @Nullable String cursor, @RestQuery int limit) {
        long before = Refusals.number(cursor, Long.MAX_VALUE);
        Instant now = Instant.now();
        return database.read(session -> session.createSelectionQuery(
                                "from CredentialRow where form = :form and number < :cursor and expiresAt > :since"
                                        + (all ? "" : " and revokedAt is null") + " order by number desc",
                                CredentialRow.class)
                        .setParameter("form", AccessCalls.Form.TOKEN)
                        .setParameter("cursor", before)
                        .setParameter("since", all ? Instant.EPOCH : now)
                        .setMaxResults(Pages.rowsFor(limit))
                        .getResultList())
                .map(rows -> Pages.of(rows, limit, row -> row.view(now), CredentialRow::number));
    }

    @POST
    @Path("tokens/{id}/revocation")
    public Uni<TokenView> revoke(@RestPath String id) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        return database.transaction(session -> session.find(CredentialRow.class, id)
                .map(row -> {
                    CredentialRow token = Refusals.found(row != null && row.isToken() ? row : null, "token", id);
                    token.revoke(now);
                    return token.view(now);
                }));
    }

    /** Of two who have found a link, only the one that deletes it has it. */
    private Uni<AccessCalls.Found> spend(AccessCalls.Found found) {
        AccessCalls.Credential link = found.credential();
        return link == null
                ? Uni.createFrom().item(found)
                : delete(link.id(), AccessCalls.Form.LINK).map(rows -> rows == 1 ? found : new AccessCalls.Found(null));
    }

    private Uni<Integer> delete(String id, AccessCalls.Form form) {
        return database.transaction(
                session -> session.createMutationQuery("delete from CredentialRow where id = :id and form = :form")
                        .setParameter("id", id)
                        .setParameter("form", form)
                        .executeUpdate());
    }
}
