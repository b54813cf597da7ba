package dev.slipway.gateway.tasks;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.TaskHealth;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Anonymous;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Gives each task's health, and the events that it follows from. */
@Path("/v1/status/tasks")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Anonymous(Anonymous.When.ON_LOOPBACK)
@Needs(value = Role.VIEWER, checksStacks = true)
public class TaskStatusRoutes {
    private enum Include implements WireName {
        EVENTS
    }

    private final TaskCalls tasks;
    private final Requester requester;

    TaskStatusRoutes(StateAccess state, Requester requester) {
        this.tasks = state.tasks();
        this.requester = requester;
    }

    @GET
    @Operation(summary = "Each task's health")
    @Parameter(
            name = "status",
            in = ParameterIn.QUERY,
            description = "successful, errored, critical or unknown",
            schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = "include",
            in = ParameterIn.QUERY,
            description = "events",
            schema = @Schema(type = SchemaType.STRING))
    public Map<String, TaskStatus> all(
            UriInfo uri, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        Map<String, TaskStatus> page = new TreeMap<>();
        TaskPages.of(statuses(uri, tasks::summaries, false).values(), TaskStatus::taskName, cursor, limit)
                .items()
                .forEach(status -> page.put(status.taskName(), status));
        return page;
    }

    @GET
    @Path("{name}")
    @Operation(summary = "One task's health")
    @Parameter(
            name = "status",
            in = ParameterIn.QUERY,
            description = "successful, errored, critical or unknown",
            schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = "include",
            in = ParameterIn.QUERY,
            description = "events",
            schema = @Schema(type = SchemaType.STRING))
    public Map<String, TaskStatus> one(@RestPath String name, UriInfo uri) {
        return statuses(uri, () -> List.of(tasks.summary(name)), true);
    }

    /** A named task with no events passes any filter. */
    private Map<String, TaskStatus> statuses(UriInfo uri, Supplier<List<TaskCalls.Summary>> tasks, boolean named) {
        Optional<TaskHealth> only = Choices.of(uri, "status", TaskHealth.values());
        boolean withEvents = Choices.of(uri, "include", Include.values()).isPresent();
        Map<String, TaskStatus> statuses = new TreeMap<>();
        for (TaskCalls.Summary task : tasks.get()) {
            if (!requester.reachesTask(task.source().spec().name())) {
                continue;
            }
            TaskStatus status = TaskStatus.of(task, withEvents);
            if (only.isEmpty()
                    || only.get() == status.status()
                    || (named && task.events().isEmpty())) {
                statuses.put(status.taskName(), status);
            }
        }
        return statuses;
    }
}
