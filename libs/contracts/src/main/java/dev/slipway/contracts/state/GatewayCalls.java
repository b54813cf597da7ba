package dev.slipway.contracts.state;

import static dev.slipway.contracts.state.StateClient.escape;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.CallbackView;
import dev.slipway.contracts.api.ExecutorView;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.EventPage;
import dev.slipway.contracts.planning.FoundServices;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the gateway asks of the state service. */
public final class GatewayCalls {
    private final StateClient client;
    private final Supplier<@Nullable String> trace;

    public GatewayCalls(StateClient client) {
        this(client, () -> null);
    }

    /** {@code trace} gives the {@code traceparent} that is stored with a new run. */
    public GatewayCalls(StateClient client, Supplier<@Nullable String> trace) {
        this.client = client;
        this.trace = trace;
    }

    public RunView create(String stack, NewRun run) {
        String traceparent = trace.get();
        String query = traceparent == null ? "" : "?trace=" + escape(traceparent);
        return Json.read(client.post(stackPath(stack) + "/runs" + query, run), RunView.class);
    }

    /** Answers when the run has ended or needs approval, or after {@code wait}. */
    public RunView run(String id, Duration wait) {
        return Json.read(client.fetch(runPath(id) + "?wait=" + wait.toMillis()), RunView.class);
    }

    /** Newest first; of every stack that fits one of the patterns if none is named. No pattern stands for all. */
    public Page<RunView> runs(@Nullable String stack, List<String> patterns, @Nullable String cursor, int limit) {
        return Json.read(
                client.fetch("runs" + paging(cursor, limit) + parameter("stack", stack) + filter(patterns)),
                new TypeReference<>() {});
    }

    public FoundServices services(String run) {
        return Json.read(client.fetch(runPath(run) + "/services"), FoundServices.class);
    }

    public CallbackView callback(String run) {
        return Json.read(client.fetch(runPath(run) + "/callback"), CallbackView.class);
    }

    public PlanView plan(String run) {
        return Json.read(client.fetch(runPath(run) + "/plan"), PlanView.class);
    }

    public Page<StepView> steps(String run, @Nullable StepStatus status, @Nullable String cursor, int limit) {
        String filter = parameter("status", status == null ? null : status.name());
        return Json.read(
                client.fetch(runPath(run) + "/steps" + paging(cursor, limit) + filter), new TypeReference<>() {});
    }

    public StepView step(String run, String step) {
        return Json.read(client.fetch(runPath(run) + "/steps/" + escape(step)), StepView.class);
    }

    /** Answers when there are events after the cursor, or after {@code wait}. */
    public EventPage events(String run, long cursor, Duration wait) {
        return Json.read(
                client.fetch(runPath(run) + "/events?cursor=" + cursor + "&wait=" + wait.toMillis()), EventPage.class);
    }

    public RunView approve(String run) {
        return Json.read(client.post(runPath(run) + "/approve"), RunView.class);
    }

    public RunView cancel(String run) {
        return Json.read(client.post(runPath(run) + "/cancel"), RunView.class);
    }

    public Page<StackView> stacks(List<String> patterns, @Nullable String cursor, int limit) {
        return Json.read(client.fetch("stacks" + paging(cursor, limit) + filter(patterns)), new TypeReference<>() {});
    }

    public Page<ExecutorView> executors(@Nullable String cursor, int limit) {
        return Json.read(client.fetch("executors" + paging(cursor, limit)), new TypeReference<>() {});
    }

    public StackView stack(String name) {
        return Json.read(client.fetch(stackPath(name)), StackView.class);
    }

    public Map<String, OutputView> outputs(String stack) {
        return Json.read(client.fetch(stackPath(stack) + "/outputs"), new TypeReference<>() {});
    }

    public StackState state(String stack) {
        return Json.read(client.fetch(stackPath(stack) + "/state"), StackState.class);
    }

    /** A stack that does not exist has {@link StackHistory#NONE}. */
    public StackHistory history(String stack) {
        return Json.read(client.fetch(stackPath(stack) + "/history"), StackHistory.class);
    }

    /** Refused unless the run failed or was cancelled while it was applying. */
    public FailedRun failedRun(String run) {
        return Json.read(client.fetch(runPath(run) + "/failure"), FailedRun.class);
    }

    public Page<String> addresses(String stack, @Nullable String cursor, int limit) {
        return Json.read(
                client.fetch(stackPath(stack) + "/addresses" + paging(cursor, limit)), new TypeReference<>() {});
    }

    /** Those that the state has. The addresses travel in the body, since a key can be too long for a URL. */
    public List<StoredResource> objects(String stack, List<String> addresses) {
        return Json.read(client.post(stackPath(stack) + "/objects", addresses), new TypeReference<>() {});
    }

    public StateChange.Basis basis(String stack, @Nullable String idempotencyKey) {
        String query = idempotencyKey == null ? "" : "?key=" + escape(idempotencyKey);
        return Json.read(client.fetch(stackPath(stack) + "/basis" + query), StateChange.Basis.class);
    }

    /** Creates the stack if it is new. */
    public StateChangeView change(String stack, StateChange change) {
        return Json.read(client.post(stackPath(stack) + "/changes", change), StateChangeView.class);
    }

    private static String stackPath(String stack) {
        return "stacks/" + escape(stack);
    }

    private static String runPath(String run) {
        return "runs/" + escape(run);
    }

    private static String filter(List<String> patterns) {
        return patterns.stream().map(pattern -> parameter("pattern", pattern)).collect(Collectors.joining());
    }

    private static String paging(@Nullable String cursor, int limit) {
        return "?limit=" + limit + parameter("cursor", cursor);
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + escape(value);
    }
}
