package dev.slipway.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.bundle.BundleContents;
import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.ApiException;
import dev.slipway.cli.client.Content;
import dev.slipway.cli.follow.Follower;
import dev.slipway.cli.follow.Interruptible;
import dev.slipway.cli.follow.JsonNarrator;
import dev.slipway.cli.follow.Narrator;
import dev.slipway.cli.follow.TextNarrator;
import dev.slipway.cli.project.Project;
import dev.slipway.cli.project.StackName;
import dev.slipway.cli.project.VariablePrompt;
import dev.slipway.cli.report.BundleReport;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands that start a run share: check the directory, send it, and follow the run. */
abstract class RunCommand implements Callable<Integer> {
    private final Shell shell;
    private final Action action;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The configuration's directory. By default this one.")
    @Nullable
    String directory;

    @Mixin
    StackOption stack = new StackOption();

    @Mixin
    VariableOptions variables = new VariableOptions();

    @Mixin
    PlanOptions planning = new PlanOptions();

    @Mixin
    LockOptions lock = new LockOptions();

    @Option(
            names = "-parallelism",
            paramLabel = "N",
            description = "How many hosts to provision at once. By default 100.")
    @Nullable
    Integer parallelism;

    @Mixin
    RolloutOptions rollout = new RolloutOptions();

    @Option(names = "-pool", paramLabel = "NAME", description = "The pool of executors to run on.")
    @Nullable
    String pool;

    @Option(
            names = "-fresh-state",
            description = "Start a new stack from nothing, although Terraform has a state for it.")
    boolean freshState;

    @Option(names = "-detach", description = "Print only the run's id, and do not wait for it.")
    boolean detach;

    @Option(names = "-input", description = "With -input=false, never ask for anything.")
    boolean input = true;

    @Option(names = "-compact-warnings", description = "Show each warning as one line.")
    boolean compactWarnings;

    @Mixin
    CallbackOption callback = new CallbackOption();

    @Mixin
    JUnitOption junit = new JUnitOption();

    @Mixin
    DisplayOptions display = new DisplayOptions();

    RunCommand(Shell shell, Action action) {
        this.shell = shell;
        this.action = action;
    }

    /** Whether the run is to stop for approval once it is planned. */
    abstract boolean needsApproval();

    /** The run that this one carries on from. */
    Optional<RunView> resumed(Api api, StackName stack) {
        return Optional.empty();
    }

    boolean rerunsInterrupted() {
        return false;
    }

    int exitCode(RunView ended) {
        return ended.status() == RunStatus.SUCCEEDED ? 0 : 1;
    }

    void checkFlags() {
        planning.check(destroys());
        rollout.check();
        if (parallelism != null && parallelism < 1) {
            throw new CommandException("-parallelism must be at least 1, not " + parallelism + ".");
        }
        if (needsApproval() && !detach && (display.json || !input)) {
            throw new CommandException(
                    (display.json ? "-json" : "-input=false")
                            + " leaves no way to ask for approval. Add -auto-approve, or -detach and then use \"slipway approve\".");
        }
    }

    @Override
    public final Integer call() throws InterruptedException {
        checkFlags();
        var unused = callback.of(shell);
        junit.check(shell, detach ? "and -detach does not wait for it" : null);
        Optional<Duration> patience = lock.patience(detach);
        Api api = Api.of(shell);
        Path place = place();
        StackName stackName = stack.in(shell, place);
        Optional<String> known = api.local() ? stackName.find() : Optional.of(stackName.require());
        Optional<RunView> resumed = resumed(api, stackName);
        Styles styles = display.styles(shell);
        Project project = new Project(shell, place);
        boolean storedFiles = known.isPresent() && destroysWithoutFiles(project, resumed);
        Project.Checked checked =
                storedFiles ? new Project.Checked(Map.of(), List.of()) : check(project, resumed, styles);

        ProblemReport problems = new ProblemReport(project::source, styles.err(), compactWarnings);
        List<Problem> found = checked.diagnostics().stream()
                // The plan is about to ask the plugins.
                .filter(diagnostic -> !PluginNeeded.is(diagnostic))
                .map(ProblemReport::problem)
                .toList();
        Narrator narrator = display.json && !detach
                ? new JsonNarrator(shell)
                : new TextNarrator(shell, api, styles, problems, found);
        if (checked.hasErrors()) {
            narrator.refused(new ApiError("The configuration has errors.", "invalid_configuration", found));
            return 1;
        }
        shell.err().print(problems.problems(found));
        lock.warning().ifPresent(warning -> warn(warning, styles));

        Interruptible interruptible = new Interruptible(shell, api);
        Content bundle = storedFiles ? null : interruptible.stoppable(bundle(project));
        RunRequest request = request(
                storedFiles ? null : checked.variables(),
                project.caller(api.local() ? shell.environment() : Map.of()),
                resumed.isPresent());
        api.locate();
        String name = known.orElseGet(stackName::create);
        Supplier<RunView> submit = () -> resumed.isPresent()
                ? api.resume(resumed.get().id(), request, bundle)
                : api.submit(name, request, bundle);
        try {
            if (destroys() && !storedFiles && api.stack(name).isEmpty()) {
                // It succeeds, as a clean-up job needs. But the name may be mistyped, and the real stack still there.
                warn("the stack " + name + " is new, so it has nothing to destroy.", styles);
            }
            if (detach) {
                shell.print(submit.get().id() + "\n");
                return 0;
            }
            Follower.Approval approval = needsApproval() ? Follower.Approval.ASK : Follower.Approval.AWAIT;
            Follower follower = new Follower(shell, api, narrator, styles.err(), approval);
            patience.ifPresent(follower::limitQueueing);
            RunView ended = interruptible.run(() -> announce(submit.get()), follower);
            junit.write(shell, api, ended.id());
            return exitCode(ended);
        } catch (ApiException refusal) {
            narrator.refused(refusal.error());
            return 1;
        }
    }

    private Path place() {
        String argument = Objects.requireNonNullElse(directory, ".");
        if (action == Action.APPLY && SavedPlans.isMeant(shell, argument)) {
            throw new CommandException("Slipway applies no saved plan file, since the server keeps the plans. Use"
                    + " \"apply -detach\" to make one, \"show RUN\" to read it, and \"approve RUN\" to apply it.");
        }
        return Project.directory(shell, argument);
    }

    private RunView announce(RunView run) {
        shell.err().println(RunReport.beginning(run));
        return run;
    }

    private void warn(String warning, Styles styles) {
        shell.err().println(styles.err().yellow("Warning: " + warning));
    }

    private Content bundle(Project project) {
        BundleContents contents = project.contents();
        shell.err().print(BundleReport.render(contents));
        shell.err().flush();
        return contents::writeTo;
    }

    private boolean destroys() {
        return action == Action.DESTROY || planning.destroy;
    }

    private boolean destroys(Optional<RunView> resumed) {
        return resumed.map(run -> run.action() == Action.DESTROY).orElseGet(this::destroys);
    }

    /** A stack can be destroyed from anywhere, since the server keeps what it last applied. */
    private boolean destroysWithoutFiles(Project project, Optional<RunView> resumed) {
        return destroys(resumed) && variables.sources().isEmpty() && !project.hasFiles();
    }

    private Project.Checked check(Project project, Optional<RunView> resumed, Styles styles) {
        if (destroys(resumed)) {
            return project.prepareDestroy(variables.sources());
        }
        if (resumed.isPresent()) {
            return project.prepareResume(variables.sources());
        }
        VariablePrompt prompt = new VariablePrompt(shell, styles.err());
        return project.prepare(
                variables.sources(), variable -> input && !display.json ? prompt.ask(variable) : Optional.empty());
    }

    /** What is not given is left out, so that a resume takes it from the failed run. */
    private RunRequest request(@Nullable Map<String, Value> given, Caller caller, boolean resuming) {
        Action asked = action == Action.APPLY && planning.destroy ? Action.DESTROY : action;
        return new RunRequest(
                resuming ? null : asked,
                null,
                given == null ? null : asJson(given),
                action != Action.PLAN && !needsApproval(),
                parallelism,
                rollout.batchSize(),
                rollout.maxFailures(),
                pool,
                freshState,
                caller,
                planning.targets.isEmpty() ? null : planning.targets,
                planning.replace.isEmpty() ? null : planning.replace,
                planning.refresh,
                planning.refreshOnly,
                action == Action.PLAN && planning.destroy,
                rerunsInterrupted(),
                callback.of(shell));
    }

    private static Map<String, JsonNode> asJson(Map<String, Value> given) {
        Map<String, JsonNode> values = new TreeMap<>();
        given.forEach((name, value) -> values.put(name, Json.read(ValueJson.encode(value), JsonNode.class)));
        return values;
    }
}
