package dev.slipway.gateway.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceRequest;
import dev.slipway.contracts.api.ServiceView;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import dev.slipway.gateway.http.SizeLimit;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

/** Starts the runs that reach a stack's services, since only an executor can, and gives what they found. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.OPERATOR)
public class ServiceRoutes {
    private static final int DEFAULT_LINES = 100;
    private static final int MOST_LINES = 10_000;
    private static final int MOST_PARALLELISM = 100_000;

    private final GatewayCalls state;
    private final boolean local;
    private final SizeLimit limit;
    private final Requester requester;

    ServiceRoutes(StateAccess state, GatewaySettings settings, LimitSettings limits, Requester requester) {
        this.state = state.calls();
        this.local = settings.local();
        this.limit = SizeLimit.request(limits);
        this.requester = requester;
    }

    @POST
    @Path("stacks/{stack}/services/{operation}")
    @Consumes(MediaType.WILDCARD)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ServiceRequest.class)))
    @Audited("services.run")
    @Operation(summary = "Start a run that lists, reads the logs of, restarts or stops services")
    @APIResponse(responseCode = "202", description = "The run is stored.")
    public RestResponse<RunView> start(
            @RestPath String stack,
            @RestPath String operation,
            @RestHeader("Idempotency-Key") @Nullable String key,
            InputStream body)
            throws IOException {
        ServiceOperation asked = Parameters.choice("The operation", operation, ServiceOperation.values());
        byte[] json = Bodies.read(body, limit);
        ServiceRequest request = Bodies.parse(
                json.length == 0 ? "{}".getBytes(UTF_8) : json, ServiceRequest.class, "{\"name\": \"web\"}");
        RunOptions options = options(asked, request);
        requester.describe(asked.wireName() + (request.name() == null ? "" : " " + request.name()));
        RunSettings last = state.history(
                        state.stack(Parameters.name("stack", stack)).name())
                .lastApplied();
        if (last == null) {
            throw new RefusedException(
                    409, "no_services", "The stack \"" + stack + "\" has never been applied, so it has no services.");
        }
        Map<String, String> environment =
                new HashMap<>(local ? requireNonNullElse(request.environment(), Map.of()) : Map.of());
        environment.values().removeIf(Objects::isNull);
        int parallelism = request.parallelism() == null
                ? last.parallelism()
                : (int) Parameters.number("parallelism", request.parallelism().toString(), 1, MOST_PARALLELISM);
        RunSettings settings = new RunSettings(
                last.bundle(),
                Map.of(),
                parallelism,
                last.pool(),
                local && !requester.isOwner()
                        ? last.caller().asGuest()
                        : last.caller().withEnvironment(environment),
                last.limits(),
                options);
        RunView run = state.create(
                stack,
                new NewRun(
                        Action.SERVICES,
                        true,
                        settings,
                        Parameters.idempotencyKey(key),
                        Digests.id(Json.text(options))));
        return RestResponse.ResponseBuilder.accepted(run)
                .header(HttpHeaders.LOCATION, "/v1/runs/" + run.id())
                .build();
    }

    @GET
    @Path("runs/{id}/services")
    @Needs(Role.VIEWER)
    @Operation(summary = "The services that a run has found")
    @APIResponse(responseCode = "200", description = "A page of them.")
    @APIResponse(responseCode = "409", description = "The run is not about services, or has not ended.")
    public Page<ServiceView> found(
            @RestPath String id, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        List<ServiceView> all = state.services(Parameters.name("run", id)).services();
        int from = cursor == null ? 0 : (int) Parameters.number("cursor", cursor, 0, all.size());
        int to = Math.min(all.size(), from + Parameters.limit(limit));
        return new Page<>(all.subList(from, to), to < all.size() ? Integer.toString(to) : null);
    }

    private static RunOptions options(ServiceOperation operation, ServiceRequest request) {
        String name = request.name() == null ? null : Parameters.name("service", request.name());
        if (name == null && operation != ServiceOperation.LIST) {
            throw Parameters.bad("The request needs the service's \"name\".");
        }
        if (request.lines() != null && operation != ServiceOperation.LOGS) {
            throw Parameters.bad("\"lines\" is only for logs.");
        }
        Rollout rollout = Parameters.rollout(request.batchSize(), request.maxFailures());
        if (rollout != null && operation != ServiceOperation.RESTART && operation != ServiceOperation.STOP) {
            throw Parameters.bad("\"batch_size\" and \"max_failures\" are only for restart and stop.");
        }
        int lines = request.lines() == null
                ? DEFAULT_LINES
                : (int) Parameters.number("lines", request.lines().toString(), 1, MOST_LINES);
        List<String> targets = requireNonNullElse(request.targets(), List.<String>of()).stream()
                .map(target -> Parameters.address("\"targets\"", target).toString())
                .toList();
        return new RunOptions(
                        RunOptions.Goal.CONVERGE,
                        targets,
                        List.of(),
                        false,
                        null,
                        new RunOptions.Services(operation, name, lines))
                .with(rollout);
    }
}
