package dev.slipway.contracts.state;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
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

    /** Answers each renewal, in order. */
    public List<Lease> renew(List<Renewal> renewals) {
        return Json.read(client.post("leases", renewals), new TypeReference<>() {});
    }
}
