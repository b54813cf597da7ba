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
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.hcl.value.ValueJson;
import java.nio.file.Path;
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

/** What {@code plan}, {@code apply} and {@code destroy} share: check the directory, send it, and follow the run. */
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

    @Option(
            names = "-parallelism",
            paramLabel = "N",
            description = "How many hosts to provision at once. By default 100.")
    @Nullable
    Integer parallelism;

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

    @Mixin
    DisplayOptions display = new DisplayOptions();

    RunCommand(Shell shell, Action action) {
        this.shell = shell;
        this.action = action;
    }

    /** Whether the run is to stop for approval once it is planned. */
    abstract boolean needsApproval();

    int exitCode(RunView ended) {
        return ended.status() == RunStatus.SUCCEEDED ? 0 : 1;
    }

    void checkFlags() {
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
        Api api = Api.of(shell);
        Path place = Project.directory(shell, Objects.requireNonNullElse(directory, "."));
        StackName stackName = stack.in(shell, place);
        Optional<String> known = api.local() ? stackName.find() : Optional.of(stackName.require());
        Styles styles = display.styles(shell);
        Project project = new Project(shell, place);
        boolean lastApplied = known.isPresent() && destroysWithoutFiles(project);
        Project.Checked checked = lastApplied ? new Project.Checked(Map.of(), List.of()) : check(project, styles);

        ProblemReport problems = new ProblemReport(project::source, styles.err());
        List<Problem> found =
                checked.diagnostics().stream().map(ProblemReport::problem).toList();
        Narrator narrator = display.json && !detach
                ? new JsonNarrator(shell)
                : new TextNarrator(shell, api, styles, problems, found);
        if (checked.hasErrors()) {
            narrator.refused(new ApiError("The configuration has errors.", "invalid_configuration", found));
            return 1;
        }
        shell.err().print(problems.problems(found));

        Interruptible interruptible = new Interruptible(shell, api);
        Content bundle = lastApplied ? null : interruptible.stoppable(bundle(project));
        RunRequest request =
                request(checked, project.caller(api.local() ? shell.environment() : Map.of()), lastApplied);
        api.locate();
        String name = known.orElseGet(stackName::create);
        try {
            if (action == Action.DESTROY && !lastApplied && api.stack(name).isEmpty()) {
                // It succeeds, as a clean-up job needs. But the name may be mistyped, and the real stack still there.
                shell.err()
                        .println(styles.err()
                                .yellow("Warning: the stack " + name + " is new, so it has nothing to destroy."));
            }
            return start(api, interruptible, () -> api.submit(name, request, bundle), narrator, styles);
        } catch (ApiException refusal) {
            narrator.refused(refusal.error());
            return 1;
        }
    }

    private int start(Api api, Interruptible interruptible, Supplier<RunView> submit, Narrator narrator, Styles styles)
            throws InterruptedException {
        if (detach) {
            shell.print(submit.get().id() + "\n");
            return 0;
        }
        Follower follower = new Follower(
                shell, api, narrator, styles.err(), needsApproval() ? Follower.Approval.ASK : Follower.Approval.AWAIT);
        Supplier<RunView> announced = () -> {
            RunView run = submit.get();
            shell.err().println("Run " + run.id() + " of the stack " + run.stack() + ".");
            return run;
        };
        return exitCode(interruptible.run(announced, follower));
    }

    private Content bundle(Project project) {
        BundleContents contents = project.contents();
        shell.err().print(BundleReport.render(contents));
        shell.err().flush();
        return contents::writeTo;
    }

    /** A stack can be destroyed from anywhere, since the server keeps what it last applied. */
    private boolean destroysWithoutFiles(Project project) {
        return action == Action.DESTROY && variables.sources().isEmpty() && !project.hasFiles();
    }

    private Project.Checked check(Project project, Styles styles) {
        VariablePrompt prompt = new VariablePrompt(shell, styles.err());
        return project.prepare(
                variables.sources(), variable -> input && !display.json ? prompt.ask(variable) : Optional.empty());
    }

    private RunRequest request(Project.Checked checked, Caller caller, boolean lastApplied) {
        Map<String, JsonNode> values = new TreeMap<>();
        checked.variables()
                .forEach((name, value) -> values.put(name, Json.read(ValueJson.encode(value), JsonNode.class)));
        boolean autoApprove = action != Action.PLAN && !needsApproval();
        return new RunRequest(
                action,
                null,
                lastApplied ? null : values,
                autoApprove,
                parallelism,
                pool,
                freshState,
                caller,
                null,
                null,
                null,
                false,
                false,
                false);
    }
}
