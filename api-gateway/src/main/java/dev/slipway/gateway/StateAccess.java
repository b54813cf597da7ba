package dev.slipway.gateway;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.CachedBlobs;
import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.gateway.http.RequestSpans;
import jakarta.inject.Singleton;
import java.net.URI;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The gateway's way to the state service. */
@Singleton
public final class StateAccess {
    private final GatewayCalls calls;
    private final TaskCalls tasks;
    private final AccessCalls access;
    private final AuditCalls audit;
    private final Blobs blobs;

    StateAccess(
            @ConfigProperty(name = "slipway.state-url") URI url,
            @ConfigProperty(name = "slipway.service-token") String token) {
        StateClient client = new StateClient(url, token);
        this.calls = new GatewayCalls(client, RequestSpans::current);
        this.tasks = new TaskCalls(client);
        this.access = new AccessCalls(client);
        this.audit = new AuditCalls(client);
        this.blobs = new CachedBlobs(client);
    }

    public GatewayCalls calls() {
        return calls;
    }

    public AccessCalls access() {
        return access;
    }

    public AuditCalls audit() {
        return audit;
    }

    public Blobs blobs() {
        return blobs;
    }

    public TaskCalls tasks() {
        return tasks;
    }
}
