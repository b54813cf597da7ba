package dev.slipway.gateway.editing;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.ObjectView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StateRequest;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import dev.slipway.gateway.http.SizeLimit;
import dev.slipway.gateway.tfstate.Contents;
import dev.slipway.gateway.tfstate.Export;
import dev.slipway.gateway.tfstate.StateFile;
import dev.slipway.gateway.tfstate.StateFiles;
import dev.slipway.hcl.value.ValueFormatter;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads and changes a stack's state. These routes use worker threads, because converting a state computes for a while. */
@Path("/v1")
@Produces(MediaType.APPLICATION_JSON)
@Needs(Role.OPERATOR)
public class StateRoutes {
    private final GatewayCalls state;
    private final Changes changes;
    private final SizeLimit requestSize;
    private final SizeLimit instances;
    private final boolean local;
    private final Requester requester;

    StateRoutes(StateAccess state, GatewaySettings settings, LimitSettings limits, Requester requester) {
        this.state = state.calls();
        this.changes = new Changes(state.calls());
        this.requestSize = SizeLimit.request(limits);
        this.instances = new SizeLimit("The state", limits.instances(), "objects", "instances");
        this.local = settings.local();
        this.requester = requester;
    }

    @GET
    @Path("stacks/{stack}/state")
    @Audited("state.pull")
    @Operation(summary = "A stack's state, in Terraform's format")
    public StateFile pull(@RestPath String stack) {
        return Export.of(state.state(Parameters.name("stack", stack)));
    }

    @PUT
    @Path("stacks/{stack}/state")
    @Consumes(MediaType.WILDCARD)
    @Audited("state.push")
    @Operation(summary = "Replace a stack's state with a state file")
    public StateChangeView push(
            @RestPath String stack,
            @RestHeader("Idempotency-Key") @Nullable String key,
            @RestQuery @Nullable String force,
            @RestQuery @Nullable String pool,
            @RestQuery("dry_run") @Nullable String dryRun,
            InputStream body)
            throws IOException {
        boolean forced = Parameters.flag("force", force, false);
        String itsPool = Parameters.pool(requireNonNullElse(pool, Topics.DEFAULT_POOL), local);
        requester.pass().requirePool(itsPool);
        byte[] file = Bodies.read(body, requestSize);
        String digest = Digests.id(
                "push", Boolean.toString(forced), itsPool, HexFormat.of().formatHex(Digests.sha256(file)));
        Changes.Order order = new Changes.Order(
                Parameters.name("stack", stack),
                Parameters.idempotencyKey(key),
                digest,
                Parameters.flag("dry_run", dryRun, false),
                true);
        Push push = new Push(StateFiles.read(file), itsPool, forced);
        instances.check(push.size());
        return make(order, push::onto);
    }

    @GET
    @Path("stacks/{stack}/state/addresses")
    @Operation(summary = "The addresses in a state")
    public Page<String> addresses(
            @RestPath String stack, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.addresses(Parameters.name("stack", stack), Parameters.cursor(cursor), Parameters.limit(limit));
    }

    @GET
    @Path("stacks/{stack}/state/object")
    @Operation(summary = "One object of a state")
    public ObjectView object(@RestPath String stack, @RestQuery @Nullable String address) {
        InstanceAddress instance = Parameters.instance("\"address\"", address);
        StoredResource object = state.objects(Parameters.name("stack", stack), List.of(instance.toString())).stream()
                .findFirst()
                .orElseThrow(
                        () -> new StateObjects(state.state(stack)).missing(instance.toString(), Optional.of(instance)));
        Map<String, String> attributes = new TreeMap<>();
        Contents.of(object).attributes().forEach((name, value) -> {
            if (!value.isNull()) {
                attributes.put(name, ValueFormatter.multiLine(value));
            }
        });
        return new ObjectView(object.address(), object.origin().providerConfiguration(), object.tainted(), attributes);
    }

    @POST
    @Path("stacks/{stack}/state/remove")
    @Consumes(MediaType.WILDCARD)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StateRequest.Remove.class)))
    @Audited("state.remove")
    @Operation(summary = "Forget objects")
    public StateChangeView remove(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        StateRequest.Remove request = read(body, StateRequest.Remove.class, "{\"addresses\": [\"type.name\"]}");
        if (request.addresses() == null || request.addresses().isEmpty()) {
            throw Parameters.bad("The request needs at least one of the \"addresses\".");
        }
        List<Target> targets = request.addresses().stream()
                .map(text -> Parameters.address("what to remove", text))
                .toList();
        return change(stack, key, "remove", request, objects -> objects.remove(targets));
    }

    @POST
    @Path("stacks/{stack}/state/move")
    @Consumes(MediaType.WILDCARD)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StateRequest.Move.class)))
    @Audited("state.move")
    @Operation(summary = "Give objects other addresses")
    public StateChangeView move(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        StateRequest.Move request =
                read(body, StateRequest.Move.class, "{\"from\": \"type.old\", \"to\": \"type.new\"}");
        Move move =
                new Move(Parameters.address("\"from\"", request.from()), Parameters.address("\"to\"", request.to()));
        return change(stack, key, "move", request, move::in);
    }

    @POST
    @Path("stacks/{stack}/state/taint")
    @Consumes(MediaType.WILDCARD)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StateRequest.Taint.class)))
    @Audited("state.taint")
    @Operation(summary = "Mark an instance for replacement")
    public StateChangeView taint(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        return setTaint(stack, key, true, body);
    }

    @POST
    @Path("stacks/{stack}/state/untaint")
    @Consumes(MediaType.WILDCARD)
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = StateRequest.Taint.class)))
    @Audited("state.untaint")
    @Operation(summary = "Clear an instance's taint")
    public StateChangeView untaint(
            @RestPath String stack, @RestHeader("Idempotency-Key") @Nullable String key, InputStream body)
            throws IOException {
        return setTaint(stack, key, false, body);
    }

    private StateChangeView setTaint(String stack, @Nullable String key, boolean taint, InputStream body)
            throws IOException {
        String verb = taint ? "taint" : "untaint";
        StateRequest.Taint request = read(body, StateRequest.Taint.class, "{\"address\": \"type.name\"}");
        InstanceAddress instance = Parameters.instance(verb, request.address());
        return change(stack, key, verb, request, objects -> objects.taint(instance, taint, request.allowMissing()));
    }

    private <T extends StateRequest> T read(InputStream body, Class<T> type, String example) throws IOException {
        return Bodies.parse(Bodies.read(body, requestSize), type, example);
    }

    private StateChangeView change(
            String stack,
            @Nullable String key,
            String verb,
            StateRequest request,
            Function<StateObjects, Proposal> rule) {
        Changes.Order order = new Changes.Order(
                Parameters.name("stack", stack),
                Parameters.idempotencyKey(key),
                Digests.id(verb, Json.text(request)),
                request.dryRun(),
                false);
        return make(order, before -> rule.apply(new StateObjects(before)));
    }

    private StateChangeView make(Changes.Order order, Function<StackState, Proposal> rule) {
        StateChangeView change = changes.make(order, rule);
        requester.describe((order.dryRun() ? "dry run" : "serial " + change.serial())
                + change.objects().stream()
                        .map(object -> "; "
                                + Stream.of(object.from(), object.to())
                                        .filter(Objects::nonNull)
                                        .distinct()
                                        .collect(Collectors.joining(" -> ")))
                        .collect(Collectors.joining()));
        return change;
    }
}
