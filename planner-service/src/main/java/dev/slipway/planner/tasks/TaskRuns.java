package dev.slipway.planner.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.tasks.InputVariable;
import dev.slipway.configuration.tasks.RootModule;
import dev.slipway.configuration.tasks.RootProvider;
import dev.slipway.configuration.tasks.TaskValues;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.work.RunTerraform;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a task and its inputs into a run, for the task's driver. */
public final class TaskRuns {
    private static final int PARALLELISM = 100;

    private final Task task;
    private final Action action;
    private final List<RootProvider> providers;
    private final Map<String, JsonNode> inputs = new TreeMap<>();
    private final Map<String, JsonNode> arguments = new TreeMap<>();
    private final Map<String, String> environment = new TreeMap<>();

    private TaskRuns(Task task, Action action, Map<String, JsonNode> read) {
        this.task = task;
        this.action = action;
        this.providers = RootProvider.of(task.source(), task.setup());
        InputVariable.of(task.source()).forEach(input -> inputs.put(input.variable(), value(input, read)));
        for (RootProvider provider : providers) {
            arguments.put(provider.variable(), provider.value());
            environment.putAll(provider.settings().environment());
        }
    }

    /**
     * The run to start on the task's stack. A task of the Slipway driver must have a bundle.
     *
     * @param inputs by the names of the module's variables. Those that the task does not pass on are ignored. A destroy
     *     may lack any, and a webhook's task its delivery.
     */
    public static NewRun request(Task task, Firing.Purpose purpose, Map<String, JsonNode> inputs) {
        Action action = switch (purpose) {
            case APPLY -> Action.APPLY;
            case PLAN -> Action.PLAN;
            case DESTROY -> Action.DESTROY;
            case OBSERVE -> throw new IllegalArgumentException("Observing takes no run");
        };
        TaskRuns run = new TaskRuns(task, action, inputs);
        Driver.Terraform program = task.setup().driver().terraform();
        return new NewRun(action, true, program == null ? run.onOwnEngine() : run.inProgram(program), null, "");
    }

    private JsonNode value(InputVariable input, Map<String, JsonNode> read) {
        if (!input.isFilledBy(task.source())) {
            return input.empty();
        }
        // An empty catalog would destroy all that the task has made, so it never stands in for one that was not read.
        return action == Action.DESTROY || input == InputVariable.WEBHOOK
                ? read.getOrDefault(input.variable(), input.empty())
                : requireNonNull(read.get(input.variable()), () -> "The input " + input.variable() + " was not read");
    }

    private RunSettings onOwnEngine() {
        Map<String, JsonNode> variables = new TreeMap<>(TaskValues.of(task.spec()));
        variables.putAll(inputs);
        variables.putAll(arguments);
        Map<String, String> all = new TreeMap<>(task.setup().caller().environment());
        all.putAll(environment);
        return settings(
                requireNonNull(bundle(), "A task of the Slipway driver has a bundle"),
                variables,
                all,
                RunOptions.NONE.with(
                        Rollout.of(task.spec().batchSize(), task.spec().maxFailures())));
    }

    private RunSettings inProgram(Driver.Terraform program) {
        String source = RootModule.source(task.source(), bundle() != null);
        Map<String, String> files = new TreeMap<>(RootModule.files(task.source(), task.setup(), source));
        files.putAll(RootModule.valueFiles(inputs, arguments, TaskValues.of(task.spec())));
        RunTerraform work = new RunTerraform(
                RunTerraform.Operation.valueOf(action.name()), task.spec().name(), program, files, environment);
        return settings(
                requireNonNullElse(bundle(), RunSettings.NO_BUNDLE),
                Map.of(),
                task.setup().caller().environment(),
                RunOptions.of(new RunOptions.Terraform(work, TaskSecrets.of(task.setup(), program, providers))));
    }

    private RunSettings settings(
            String bundle, Map<String, JsonNode> variables, Map<String, String> callers, RunOptions options) {
        Caller caller =
                task.setup().caller().in(task.source().placement().directory()).withEnvironment(callers);
        return new RunSettings(bundle, variables, PARALLELISM, Topics.DEFAULT_POOL, caller, task.limits(), options);
    }

    private @Nullable String bundle() {
        return task.source().placement().bundle();
    }
}
