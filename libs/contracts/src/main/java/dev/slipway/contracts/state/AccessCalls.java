package dev.slipway.contracts.state;

import static dev.slipway.contracts.state.StateClient.escape;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.Standing;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.api.Page;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the gateway asks of the state service about credentials. A secret travels only as its hash. */
public final class AccessCalls {
    /** What a secret is good for. */
    public enum Form {
        TOKEN,
        SESSION,
        /** It is gone once it has been looked up. */
        LINK
    }

    public record NewCredential(
            String id, Form form, String digest, Identity holder, String createdBy, Instant expiresAt) {}

    public record Secret(Form form, String digest) {}

    /** A session or a link is revoked with the token that it stands for. */
    public record Credential(String id, Identity holder, Standing standing, Instant expiresAt) {}

    public record Found(@Nullable Credential credential) {}

    /** Where a run works. */
    public record RunPlace(String stack, String pool) {}

    private final StateClient client;

    public AccessCalls(StateClient client) {
        this.client = client;
    }

    public void store(NewCredential credential) {
        var unused = client.post("credentials", credential);
    }

    public Optional<Credential> find(Secret secret) {
        return Optional.ofNullable(Json.read(client.post("credentials/lookups", secret), Found.class)
                .credential());
    }

    public void endSession(String id) {
        var unused = client.post("credentials/sessions/" + escape(id) + "/end");
    }

    /** Newest first. Without {@code all}, only those that are active. */
    public Page<TokenView> tokens(boolean all, @Nullable String cursor, int limit) {
        String query = "?all=" + all + "&limit=" + limit + (cursor == null ? "" : "&cursor=" + escape(cursor));
        return Json.read(client.fetch("credentials/tokens" + query), new TypeReference<>() {});
    }

    public TokenView revoke(String id) {
        return Json.read(client.post("credentials/tokens/" + escape(id) + "/revocation"), TokenView.class);
    }

    public RunPlace place(String run) {
        return Json.read(client.fetch("runs/" + escape(run) + "/place"), RunPlace.class);
    }
}
