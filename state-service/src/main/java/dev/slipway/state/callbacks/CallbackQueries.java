package dev.slipway.state.callbacks;

import dev.slipway.contracts.api.CallbackView;
import dev.slipway.state.database.Database;
import dev.slipway.state.http.Refusals;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;

/** Reads how far a callback has got. */
@Path("/internal/v1")
public class CallbackQueries {
    private final Database database;

    CallbackQueries(Database database) {
        this.database = database;
    }

    @GET
    @Path("runs/{id}/callback")
    public Uni<CallbackView> callback(@RestPath String id) {
        return database.read(session -> session.find(CallbackRow.class, id))
                .map(row -> Refusals.found(row, "callback of the run", id).view());
    }
}
