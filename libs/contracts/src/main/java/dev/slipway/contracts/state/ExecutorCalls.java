package dev.slipway.contracts.state;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Presence;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Workspaces;
import java.util.List;

/** What an executor asks of the state service. */
public final class ExecutorCalls {
    private final StateClient client;

    public ExecutorCalls(StateClient client) {
        this.client = client;
    }

    /** Leaves out the batches that have ended, or that somebody holds. */
    public List<Claim> claim(ClaimRequest request) {
        return Json.read(client.post("claims", request), new TypeReference<>() {});
    }

    /** For reports that are too large for a Kafka record. */
    public void store(SealedReports reports) {
        var unused = client.post("reports", reports);
    }

    /** Gives batches up, each with the last of its reports, so that another executor can claim them at once. */
    public void handOver(List<SealedReports> last) {
        var unused = client.post("handovers", last);
    }

    public Workspaces.Needed keep(Workspaces.Held held) {
        return Json.read(client.post("workspaces", held), Workspaces.Needed.class);
    }

    public void announce(Presence presence) {
        var unused = client.post("executors", presence);
    }

    /** A renewal that has no answer was not carried out. */
    public List<Lease> renew(List<Renewal> renewals) {
        return Json.read(client.post("leases", renewals), new TypeReference<>() {});
    }
}
