package dev.slipway.gateway.tasks;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Handover;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jspecify.annotations.Nullable;

/** Takes a configuration's tasks over. */
@Path("/v1/task-setup")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
public class SetupRoutes {
    private final TaskCalls tasks;
    private final Definitions definitions;
    private final Requester requester;

    SetupRoutes(StateAccess state, Definitions definitions, Requester requester) {
        this.tasks = state.tasks();
        this.definitions = definitions;
        this.requester = requester;
    }

    @GET
    @Needs(value = Role.OPERATOR, checksStacks = true)
    @Operation(summary = "The configuration that was started last, without its secrets")
    @APIResponse(responseCode = "200", description = "The configuration.")
    @APIResponse(responseCode = "404", description = "None has been started.")
    public TaskSetup latest() {
        return tasks.setup().withoutSecrets();
    }

    /** Nothing is stored until every task has passed. Sending it again after a failure completes it. */
    @PUT
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Replace the tasks of one configuration, apply each once, and watch them")
    @RequestBody(
            content =
                    @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = Handover.class)))
    @Needs(Role.ADMIN)
    @Audited("task.configure")
    public Handover.Accepted handOver(@Nullable InputStream body) throws IOException {
        Handover handover = definitions.read(body, Handover.class, "{\"setup\": {}, \"tasks\": []}");
        TaskSetup setup = definitions.setup(handover.setup());
        Map<String, Task> wanted = new LinkedHashMap<>();
        for (TaskSource source : handover.tasks()) {
            if (wanted.put(source.spec().name(), definitions.task(source, setup, 422)) != null) {
                throw Parameters.bad("Two tasks are named \"" + source.spec().name() + "\".");
            }
        }
        requester.describe(String.join(", ", wanted.keySet()));
        long cursor = tasks.replaceSetup(setup);
        List<String> removed = new ArrayList<>();
        for (TaskCalls.Summary stored : tasks.summaries()) {
            String name = stored.source().spec().name();
            if (!stored.owner().equals(setup.owner()) || wanted.containsKey(name)) {
                continue;
            }
            if (stored.configured()) {
                tasks.delete(name, false);
                removed.add(name);
            } else {
                tasks.adopt(name, setup);
            }
        }
        List<Firing> firings = wanted.values().stream()
                .flatMap(task -> tasks.store(new TaskCalls.Store(task, TaskCalls.Occasion.CONFIGURED, null)).stream())
                .toList();
        return new Handover.Accepted(firings, removed, cursor);
    }
}
