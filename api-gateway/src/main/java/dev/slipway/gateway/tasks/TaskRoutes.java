package dev.slipway.gateway.tasks;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskResponse;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Anonymous;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Creates, reads, changes and deletes tasks, with the statuses that Consul-Terraform-Sync answers with. */
@Path("/v1/tasks")
@Produces(MediaType.APPLICATION_JSON)
@Consumes(MediaType.WILDCARD)
@RunOnVirtualThread
@Anonymous(Anonymous.When.BY_ROLE)
@Needs(Role.VIEWER)
public class TaskRoutes {
    private static final String EXAMPLE =
            "{\"task\": {\"name\": \"web\", \"module\": \"./web\", \"condition\": {\"services\": {\"names\": [\"web\"]}}}}";

    private enum Run implements WireName {
        NOW,
        INSPECT
    }

    /** The body of a {@code PATCH}. */
    public record Switch(Boolean enabled) {}

    private final TaskCalls tasks;
    private final Definitions definitions;
    private final Firings firings;
    private final Requester requester;

    TaskRoutes(StateAccess state, Definitions definitions, Firings firings, Requester requester) {
        this.tasks = state.tasks();
        this.definitions = definitions;
        this.firings = firings;
        this.requester = requester;
    }

    @GET
    @Needs(value = Role.VIEWER, checksStacks = true)
    @Operation(summary = "The tasks, by name")
    public TaskResponse.All list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        Page<TaskSpec> page = TaskPages.of(
                tasks.summaries().stream()
                        .map(TaskCalls.Summary::shown)
                        .filter(task -> requester.reachesTask(task.name()))
                        .toList(),
                TaskSpec::name,
                cursor,
                limit);
        return new TaskResponse.All(requestId(), page.items(), page.next());
    }

    @GET
    @Path("{name}")
    @Operation(summary = "One task")
    public TaskResponse get(@RestPath String name) {
        return new TaskResponse(requestId(), tasks.summary(name).shown(), null);
    }

    @GET
    @Path("{name}/events")
    @Operation(summary = "A task's events, newest first")
    public Page<TaskEvent> events(
            @RestPath String name, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return tasks.events(name, Parameters.cursor(cursor), Parameters.limit(limit));
    }

    /** The task is stored only after its inputs have been read, so that no change after the answer is missed. */
    @POST
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = TaskRequest.class)))
    @Needs(value = Role.OPERATOR, checksStacks = true)
    @Audited("task.create")
    @Operation(summary = "Create a task")
    @APIResponse(responseCode = "201", description = "The task is stored.")
    @APIResponse(responseCode = "200", description = "The plan, for run=inspect.")
    @Parameter(
            name = "run",
            in = ParameterIn.QUERY,
            description = "now or inspect",
            schema = @Schema(type = SchemaType.STRING))
    public RestResponse<TaskResponse> create(UriInfo uri, @Nullable InputStream body) throws IOException {
        Run run = Choices.of(uri, "run", Run.values()).orElse(null);
        TaskRequest request = definitions.read(body, TaskRequest.class, EXAMPLE);
        requester.requireTask(request.task().name());
        refuseIfTaken(request.task().name());
        Task task = definitions.task(request, run == Run.INSPECT ? 400 : 500);
        if (run == Run.INSPECT) {
            return RestResponse.ok(answer(task, firings.inspect(task, 400)));
        }
        String baseline = task.spec().wantsEnabled()
                ? firings.run(task, run == Run.NOW ? Firing.Purpose.APPLY : Firing.Purpose.OBSERVE, 500)
                        .id()
                : null;
        tasks.store(new TaskCalls.Store(task, TaskCalls.Occasion.CREATED, baseline));
        return RestResponse.status(RestResponse.Status.CREATED, answer(task, null));
    }

    @PUT
    @Path("{name}")
    @Operation(summary = "Replace a task, and keep its state and events")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = TaskRequest.class)))
    @Needs(Role.OPERATOR)
    @Audited("task.update")
    @Parameter(
            name = "run",
            in = ParameterIn.QUERY,
            description = "now or inspect",
            schema = @Schema(type = SchemaType.STRING))
    public TaskResponse update(@RestPath String name, UriInfo uri, @Nullable InputStream body) throws IOException {
        Run run = Choices.of(uri, "run", Run.values()).orElse(null);
        TaskRequest request = definitions.read(body, TaskRequest.class, EXAMPLE);
        if (!request.task().name().equals(name)) {
            throw Parameters.bad("A task cannot be renamed, since its state goes by its name.");
        }
        Task task = definitions.task(request, tasks.task(name));
        if (run == Run.INSPECT) {
            return answer(task, firings.inspect(task, 400));
        }
        TaskCalls.Occasion occasion = run == Run.NOW ? TaskCalls.Occasion.UPDATED_TO_APPLY : TaskCalls.Occasion.UPDATED;
        tasks.store(new TaskCalls.Store(task, occasion, null)).ifPresent(firing -> firings.finish(firing, 500));
        return answer(task, null);
    }

    @PATCH
    @Path("{name}")
    @RequestBody(
            content = @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Switch.class)))
    @Needs(Role.OPERATOR)
    @Audited("task.switch")
    @Operation(summary = "Enable or disable a task")
    @Parameter(
            name = "run",
            in = ParameterIn.QUERY,
            description = "now or inspect",
            schema = @Schema(type = SchemaType.STRING))
    public TaskResponse.Patched patch(@RestPath String name, UriInfo uri, @Nullable InputStream body)
            throws IOException {
        Run run = Choices.of(uri, "run", Run.values()).orElse(null);
        boolean enabled =
                definitions.read(body, Switch.class, "{\"enabled\": false}").enabled();
        requester.describe(enabled ? "enable" : "disable");
        Task task = tasks.task(name);
        if (run == Run.INSPECT) {
            return new TaskResponse.Patched(
                    enabled ? firings.inspect(task, 500) : new TaskResponse.Inspection(false, "", ""));
        }
        try {
            // Before the task is watched again, or a change that it has missed would run it twice.
            if (enabled && run == Run.NOW) {
                firings.run(task, Firing.Purpose.APPLY, 500);
            }
        } finally {
            tasks.enable(name, enabled);
        }
        return new TaskResponse.Patched(null);
    }

    @DELETE
    @Path("{name}")
    @Needs(Role.OPERATOR)
    @Audited("task.delete")
    @Operation(summary = "Delete a task")
    @APIResponse(responseCode = "202", description = "The task goes when its run has ended.")
    public RestResponse<TaskResponse.Deleted> delete(@RestPath String name, @RestQuery @Nullable String destroy) {
        boolean destroying = Parameters.flag("destroy", destroy, false);
        Optional<Firing> firing =
                tasks.delete(tasks.summary(name).source().spec().name(), destroying);
        return RestResponse.accepted(
                new TaskResponse.Deleted(requestId(), firing.map(Firing::id).orElse(null)));
    }

    private void refuseIfTaken(String name) {
        try {
            var unused = tasks.summary(name.isEmpty() ? "-" : name);
        } catch (RefusedException e) {
            if (e.status() == 404) {
                return;
            }
            throw e;
        }
        throw TaskCalls.taken(name);
    }

    private static TaskResponse answer(Task task, TaskResponse.@Nullable Inspection plan) {
        return new TaskResponse(requestId(), task.spec().withoutSecrets(), plan);
    }

    private static String requestId() {
        return UUID.randomUUID().toString();
    }
}
