package dev.slipway.gateway.tasks;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.TaskHealth;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Anonymous;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Collections;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Counts the tasks by their health. */
@Path("/v1/status")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Anonymous(Anonymous.When.ALWAYS)
public class StatusRoute {
    public record Status(Summary taskSummary) {}

    public record Summary(ByHealth status, BySwitch enabled) {}

    public record ByHealth(int successful, int errored, int critical, int unknown) {}

    public record BySwitch(
            @JsonProperty("true") int on,
            @JsonProperty("false") int off) {}

    private final TaskCalls tasks;

    StatusRoute(StateAccess state) {
        this.tasks = state.tasks();
    }

    @GET
    @Operation(summary = "Count the tasks by their health")
    public Status status() {
        List<TaskCalls.Summary> all = tasks.summaries();
        List<TaskHealth> health =
                all.stream().map(task -> TaskHealth.of(task.events())).toList();
        int enabled = (int) all.stream().filter(TaskCalls.Summary::enabled).count();
        return new Status(new Summary(
                new ByHealth(
                        Collections.frequency(health, TaskHealth.SUCCESSFUL),
                        Collections.frequency(health, TaskHealth.ERRORED),
                        Collections.frequency(health, TaskHealth.CRITICAL),
                        Collections.frequency(health, TaskHealth.UNKNOWN)),
                new BySwitch(enabled, all.size() - enabled)));
    }
}
