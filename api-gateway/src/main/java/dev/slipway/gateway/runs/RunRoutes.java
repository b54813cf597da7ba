package dev.slipway.gateway.runs;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Patience;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Reads, follows, approves and cancels runs. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.VIEWER)
public class RunRoutes {
    private static final Duration LONGEST_CALL = Duration.ofSeconds(30);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final GatewayCalls state;
    private final Requester requester;

    RunRoutes(StateAccess state, Requester requester) {
        this.state = state.calls();
        this.requester = requester;
    }

    @GET
    @Path("runs")
    @Needs(value = Role.VIEWER, checksStacks = true)
    @Operation(summary = "The runs of all stacks, newest first")
    public Page<RunView> list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.runs(null, requester.grant().stacks(), Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @GET
    @Path("runs/{id}")
    @Operation(summary = "A run, at once or when it ends or needs approval")
    public RunView run(@RestPath String id, @RestQuery @Nullable String wait) {
        Instant deadline = Instant.now().plus(Collections.min(List.of(Parameters.waitingTime(wait), LONGEST_WAIT)));
        RunView run = find(id);
        while (!run.status().ended()
                && run.status() != RunStatus.AWAITING_APPROVAL
                && Instant.now().isBefore(deadline)) {
            run = Patience.ask(() ->
                    state.run(id, Collections.min(List.of(Duration.between(Instant.now(), deadline), LONGEST_CALL))));
        }
        return run;
    }

    @GET
    @Path("runs/{id}/plan")
    @Operation(summary = "A run's plan")
    @APIResponse(responseCode = "200", description = "What changes.")
    @APIResponse(responseCode = "409", description = "The run is not planned.")
    public PlanView plan(@RestPath String id) {
        return state.plan(Parameters.name("run", id));
    }

    @GET
    @Path("runs/{id}/steps")
    @Operation(summary = "A run's steps, in the plan's order")
    public Page<StepView> steps(
            @RestPath String id,
            @RestQuery @Nullable String status,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit) {
        StepStatus only = status == null ? null : Parameters.choice("status", status, StepStatus.values());
        return state.steps(Parameters.name("run", id), only, Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @GET
    @Path("runs/{id}/steps/{step}")
    @Operation(summary = "One step")
    public StepView step(@RestPath String id, @RestPath String step) {
        return state.step(Parameters.name("run", id), Parameters.name("step", step));
    }

    @GET
    @Path("runs/{id}/logs")
    @Produces("text/plain; charset=utf-8")
    @Operation(summary = "What a run's scripts printed")
    public RestResponse<StreamingOutput> logs(
            @RestPath String id, @RestQuery @Nullable String step, @RestQuery @Nullable String follow) {
        EventFeed feed = new EventFeed(state, find(id).id(), 0, Parameters.flag("follow", follow, false));
        String only = step == null ? null : step(id, step).id();
        return stream(out -> feed.writeTo(out, new LogFormat(only)));
    }

    @GET
    @Path("runs/{id}/events")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @Operation(summary = "A run's events, as they happen")
    public RestResponse<StreamingOutput> events(
            @RestPath String id,
            @RestHeader("Last-Event-ID") @Nullable String last,
            @RestQuery @Nullable String follow,
            @RestQuery @Nullable String types,
            @RestQuery @Nullable String step) {
        long cursor = last == null ? 0 : Parameters.number("Last-Event-ID", last, 0, Long.MAX_VALUE);
        EventFeed feed = new EventFeed(state, find(id).id(), cursor, Parameters.flag("follow", follow, true));
        EventFilter format = EventFilter.of(
                new ServerSentFormat(),
                types,
                step == null ? null : step(id, step).id());
        return stream(out -> feed.writeTo(out, format));
    }

    @POST
    @Path("runs/{id}/approve")
    @Needs(Role.OPERATOR)
    @Audited("run.approve")
    @Operation(summary = "Apply the stored plan")
    public RunView approve(@RestPath String id) {
        return state.approve(Parameters.name("run", id));
    }

    @POST
    @Path("runs/{id}/cancel")
    @Needs(Role.OPERATOR)
    @Audited("run.cancel")
    @Operation(summary = "Cancel a run")
    public RunView cancel(@RestPath String id) {
        return state.cancel(Parameters.name("run", id));
    }

    private RunView find(String id) {
        return state.run(Parameters.name("run", id), Duration.ZERO);
    }

    /** The headers keep proxies from holding the stream back, and browsers from taking a script's output for a page. */
    private RestResponse<StreamingOutput> stream(StreamingOutput body) {
        return RestResponse.ResponseBuilder.ok(requester.whileAdmitted(body))
                .header(HttpHeaders.CACHE_CONTROL, "no-store")
                .header("X-Accel-Buffering", "no")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }
}
