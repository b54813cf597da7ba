package dev.slipway.gateway.tasks;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.Trial;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Starts, follows and cancels single runs of tasks. */
@Path("/v1/task-runs")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.VIEWER)
public class FiringRoutes {
    private final TaskCalls tasks;
    private final Definitions definitions;
    private final Firings firings;
    private final Requester requester;

    FiringRoutes(StateAccess state, Definitions definitions, Firings firings, Requester requester) {
        this.tasks = state.tasks();
        this.definitions = definitions;
        this.firings = firings;
        this.requester = requester;
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Plan or apply a task once, without storing it")
    @RequestBody(
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Trial.class)))
    @Needs(Role.ADMIN)
    @Audited("task.try")
    @APIResponse(responseCode = "202", description = "The run of the task is stored.")
    public RestResponse<Firing> start(@RestHeader("Idempotency-Key") @Nullable String key, @Nullable InputStream body)
            throws IOException {
        Trial trial = definitions.read(body, Trial.class, "{\"purpose\": \"plan\", \"setup\": {}, \"task\": {}}");
        requester.requireTask(trial.task().spec().name());
        Task task = definitions.task(trial.task(), definitions.setup(trial.setup()), 422);
        return RestResponse.accepted(tasks.fire(
                new TaskCalls.Request(task, trial.purpose(), Firing.Reason.REQUEST, Parameters.idempotencyKey(key))));
    }

    @GET
    @Operation(summary = "The events of all tasks, in the order in which they ended")
    @Needs(value = Role.VIEWER, checksStacks = true)
    public Page<Firing> ended(
            @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit, @RestQuery @Nullable String wait) {
        long after = cursor == null ? 0 : Parameters.number("cursor", cursor, 0, Long.MAX_VALUE);
        int most = Parameters.limit(limit);
        List<Firing> ended =
                tasks
                        .ended(after, Collections.min(List.of(Parameters.waitingTime(wait), Firings.LONGEST_CALL)))
                        .stream()
                        .limit(most)
                        .toList();
        return new Page<>(
                ended.stream()
                        .filter(firing -> requester.reachesTask(firing.task()))
                        .toList(),
                Long.toString(ended.isEmpty() ? after : ended.getLast().number()));
    }

    @GET
    @Path("{id}")
    @Operation(summary = "One run of a task")
    public Firing firing(@RestPath String id, @RestQuery @Nullable String wait) {
        return firings.await(Parameters.name("task run", id), Parameters.waitingTime(wait));
    }

    @POST
    @Path("{id}/cancel")
    @Consumes(MediaType.WILDCARD)
    @Needs(Role.OPERATOR)
    @Audited("task.cancel")
    @Operation(summary = "Cancel a run of a task")
    public Firing cancel(@RestPath String id) {
        return firings.cancel(Parameters.name("task run", id));
    }
}
