package dev.slipway.contracts.state;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.api.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the gateway asks of the state service about the audit log. */
public final class AuditCalls {
    /** What a request was about, as far as that is known. */
    public record Topic(
            @Nullable String stack,
            @Nullable String run,
            @Nullable String subject) {
        public static final Topic NONE = new Topic(null, null, null);
    }

    /** A request that has yet to be carried out. */
    public record NewEntry(Identity actor, String address, String action, String request, Topic topic) {}

    public record Outcome(Topic topic, int status) {}

    /** What is absent selects everything. {@code patterns} are those of the reader's stacks. */
    public record Search(
            List<String> patterns,
            @Nullable String stack,
            @Nullable String run,
            @Nullable String actor,
            @Nullable String action,
            @Nullable String cursor,
            int limit) {}

    private final StateClient client;

    public AuditCalls(StateClient client) {
        this.client = client;
    }

    /** Gives the entry's id. */
    public long add(NewEntry entry) {
        return Json.read(client.post("audit", entry), Long.class);
    }

    public void conclude(long id, Outcome outcome) {
        var unused = client.post("audit/" + id + "/outcome", outcome);
    }

    /** Newest first. */
    public Page<AuditEntry> search(Search search) {
        return Json.read(client.post("audit/searches", search), new TypeReference<>() {});
    }
}
