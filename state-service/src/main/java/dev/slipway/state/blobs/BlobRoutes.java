package dev.slipway.state.blobs;

import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.jboss.resteasy.reactive.RestPath;

/** Stores and serves blobs. The same content is stored once. */
@Path("/internal/v1/blobs")
public class BlobRoutes {
    private final Database database;
    private final Vault vault;

    BlobRoutes(Database database, Vault vault) {
        this.database = database;
        this.vault = vault;
    }

    @POST
    @Produces(MediaType.TEXT_PLAIN)
    @Blocking // Sealing a chunk takes too long for the event loop.
    public Uni<String> put(byte[] content) {
        String id = vault.name(content);
        byte[] sealed = vault.sealBytes(content, context(id));
        return database.transaction(session -> session.createNativeQuery(
                                "insert into blobs (id, content) values (?1, ?2) on conflict (id) do update set created_at = now(), unused_since = null")
                        .setParameter(1, id)
                        .setParameter(2, sealed)
                        .executeUpdate())
                .replaceWith(id);
    }

    /** An id is a keyed hash, so an executor knows only those that its claims lead to. */
    @GET
    @CalledBy({Role.GATEWAY, Role.PLANNER, Role.EXECUTOR})
    @Path("{id}")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public Uni<byte[]> get(@RestPath String id) {
        return database.read(session -> session.find(BlobRow.class, id))
                .map(row -> vault.openBytes(Refusals.found(row, "blob", id).content(), context(id)));
    }

    private static String context(String id) {
        return "blob/" + id;
    }
}
