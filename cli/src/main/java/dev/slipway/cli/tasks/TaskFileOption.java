package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.configuration.tasks.Placements;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.configuration.tasks.file.SyncConfiguration;
import dev.slipway.configuration.tasks.file.TaskFile;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The file from which a task is created or updated. */
final class TaskFileOption {
    /**
     * A task whose bundle the server has.
     *
     * @param writeFiles brings its working directory up to date, once the user has agreed
     */
    record Prepared(TaskApi tasks, TaskRequest request, Runnable writeFiles) {}

    @Option(names = "-task-file", paramLabel = "FILE", description = "An .hcl or .json file with one task block.")
    @Nullable
    String path;

    Prepared prepare(Shell shell, AddressOptions address) {
        if (path == null || path.isEmpty()) {
            throw ExitStatus.MISSING_ARGUMENT.because(
                    "The command needs -task-file, with a file that holds one task block.");
        }
        TaskFile file = SyncConfiguration.loadTask(Path.of(path), shell.directory(), shell.environment());
        shell.err()
                .print(ProblemReport.withoutSources(Styles.of(shell, false).err())
                        .diagnostics(file.warnings()));
        TaskSpec spec;
        try (Lookups lookups = new Lookups(shell, file.consul(), file.vault())) {
            spec = file.spec(lookups);
        }
        AddressOptions.Connection server = address.connect(shell);
        TaskSetup setup = setup(shell, server);
        TaskSource task = new TaskSource(spec, List.of(), Placements.of(spec, setup, file.workingDirectory()));
        check(task, setup);
        WorkingDirectory directory = new WorkingDirectory(shell, task, setup, server.local());
        if (!server.local()) {
            return new Prepared(server.tasks(), request(directory.uploadRootModule(server.tasks())), () -> {});
        }
        directory.warnOfOldState();
        return new Prepared(server.tasks(), request(directory.uploadCopy(server.tasks())), directory::write);
    }

    /** Relative paths start from the daemon's directory, unless that may be on another machine. */
    private static TaskSetup setup(Shell shell, AddressOptions.Connection server) {
        TaskSetup setup = server.tasks()
                .setup()
                .orElseThrow(
                        () -> new CommandException(
                                "The server has no configuration of tasks, which says how to reach Consul and which driver to use. Give it one with `slipway start -config-file FILE`."));
        return server.local()
                ? setup
                : setup.withCaller(
                        new Caller(shell.directory().toString(), shell.home().toString(), Map.of()));
    }

    /** The root module can be written only for a task that fits the configuration. */
    private static void check(TaskSource task, TaskSetup setup) {
        List<TaskRules.Mistake> mistakes = TaskRules.check(task, setup);
        if (!mistakes.isEmpty()) {
            throw new CommandException("The task " + task.spec().name() + " does not fit the server's configuration. "
                    + mistakes.stream().map(TaskRules.Mistake::message).collect(Collectors.joining(" ")));
        }
    }

    private static TaskRequest request(TaskSource task) {
        return new TaskRequest(task.spec(), task.placement());
    }
}
