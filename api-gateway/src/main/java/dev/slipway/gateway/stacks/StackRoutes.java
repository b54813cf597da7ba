package dev.slipway.gateway.stacks;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads stacks. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.VIEWER)
public class StackRoutes {
    private final GatewayCalls state;
    private final Requester requester;

    StackRoutes(StateAccess state, Requester requester) {
        this.state = state.calls();
        this.requester = requester;
    }

    @GET
    @Path("stacks")
    @Needs(value = Role.VIEWER, checksStacks = true)
    @Operation(summary = "The stacks, by name")
    public Page<StackView> list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.stacks(requester.grant().stacks(), Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @GET
    @Path("stacks/{stack}")
    @Operation(summary = "One stack")
    public StackView stack(@RestPath String stack) {
        return state.stack(Parameters.name("stack", stack));
    }

    @GET
    @Path("stacks/{stack}/runs")
    @Operation(summary = "A stack's runs, newest first")
    public Page<RunView> runs(
            @RestPath String stack, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.runs(stack(stack).name(), List.of(), Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @GET
    @Path("stacks/{stack}/outputs")
    @Operation(summary = "A stack's outputs")
    public Map<String, OutputView> outputs(@RestPath String stack) {
        Map<String, OutputView> outputs = new LinkedHashMap<>(state.outputs(Parameters.name("stack", stack)));
        if (!requester.grant().role().includes(Role.OPERATOR)) {
            outputs.replaceAll((name, output) -> output.masked());
        }
        return outputs;
    }
}
