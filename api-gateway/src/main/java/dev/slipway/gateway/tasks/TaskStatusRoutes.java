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
import org.jboss.resteasy.reactive.RestPath;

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
    public Map<String, TaskStatus> all(UriInfo uri) {
        return statuses(uri, tasks::summaries, false);
    }

    @GET
    @Path("{name}")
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
