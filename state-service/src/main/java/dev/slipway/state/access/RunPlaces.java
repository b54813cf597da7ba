package dev.slipway.state.access;

import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.DocumentRow;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Says which stack and pool a run belongs to, by which the gateway decides who may use it. */
@Path("/internal/v1")
public class RunPlaces {
    private final Database database;
    private final Vault vault;

    RunPlaces(Database database, Vault vault) {
        this.database = database;
        this.vault = vault;
    }

    @GET
    @Path("runs/{id}/place")
    public Uni<AccessCalls.RunPlace> place(@RestPath String id) {
        return database.read(session -> session.createSelectionQuery(
                        "select stack from RunRow where id = :id", String.class)
                .setParameter("id", id)
                .getSingleResultOrNull()
                .map(stack -> Refusals.found(stack, "run", id))
                .chain(stack -> DocumentRow.read(session, id, DocumentRow.SETTINGS, vault)
                        .map(settings -> new AccessCalls.RunPlace(stack, settings.pool()))));
    }
}
