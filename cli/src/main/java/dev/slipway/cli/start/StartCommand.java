package dev.slipway.cli.start;

import dev.slipway.cli.client.Server;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.local.Loopback;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.cli.tasks.ExitStatus;
import dev.slipway.cli.tasks.Lookups;
import dev.slipway.cli.tasks.WorkingDirectory;
import dev.slipway.configuration.tasks.file.SyncConfiguration;
import dev.slipway.contracts.Release;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Handover;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway start}. */
@Command(name = "start", description = "Run a configuration's tasks, or just the local server, until Ctrl-C.")
public final class StartCommand implements Callable<Integer> {
    private static final List<String> ROLES = List.of("viewer", "operator", "admin");

    private final Shell shell;

    @Option(
            names = {"-config-file", "-config-dir"},
            paramLabel = "PATH",
            description = "A file of tasks, or a directory of .hcl and .json files. Later ones override earlier ones.")
    List<String> paths = new ArrayList<>();

    @Option(names = "-once", description = "Apply each task, and exit.")
    boolean once;

    @Option(names = "-inspect", description = "Print each task's plan, and exit.")
    boolean inspect;

    @Option(names = "-inspect-task", paramLabel = "NAME", description = "The same for one task. May be repeated.")
    List<String> inspected = new ArrayList<>();

    @Option(
            names = "-anonymous-role",
            paramLabel = "ROLE",
            description = "Serve the routes of tasks to clients with no token, as a viewer, operator or admin.")
    @Nullable
    String anonymousRole;

    public StartCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (anonymousRole != null && !ROLES.contains(anonymousRole)) {
            throw ExitStatus.BAD_FLAGS.because(
                    "-anonymous-role must be one of " + String.join(", ", ROLES) + ", not \"" + anonymousRole + "\".");
        }
        if (paths.isEmpty()) {
            return runServerAlone();
        }
        // A configuration holds tokens, so its lines are not quoted.
        ProblemReport report =
                ProblemReport.withoutSources(Styles.of(shell, false).err());
        try {
            SyncConfiguration configuration = SyncConfiguration.load(
                    paths.stream().map(Path::of).toList(), shell.directory(), shell.environment());
            shell.err().print(report.diagnostics(configuration.warnings()));
            shell.err().flush();
            return run(configuration).code();
        } catch (DiagnosticException mistakes) {
            shell.err().print(report.diagnostics(mistakes.diagnostics()));
            return ExitStatus.BAD_CONFIGURATION.code();
        }
    }

    private int runServerAlone() throws InterruptedException {
        if (trial().isPresent()) {
            throw ExitStatus.MISSING_ARGUMENT.because(
                    "-once and -inspect need a configuration: add -config-file or -config-dir.");
        }
        Map<String, String> settings = new HashMap<>(shell.environment());
        if (anonymousRole != null) {
            settings.put(HeldServer.ANONYMOUS_ROLE, anonymousRole);
        }
        return LocalServer.of(settings).runInForeground();
    }

    private ExitStatus run(SyncConfiguration configuration) throws IOException, InterruptedException {
        checkInspected(configuration.taskNames());
        Front.Wanted front = Front.Wanted.by(configuration);
        Optional<SyslogPipe> syslog =
                configuration.syslog().map(block -> SyslogPipe.open(shell, block.facility(), block.name()));
        try (Log log = new Log(
                Log.Level.of(configuration.logLevel()), shell.err(), syslog, Clock.system(ZoneId.systemDefault()))) {
            log.info("Slipway " + Release.version());
            Handover filled = fill(configuration);
            filled.tasks()
                    .forEach(task -> new WorkingDirectory(shell, task, filled.setup(), isLocal()).warnOfOldState());
            try (Stop stop = new Stop(shell.signals());
                    HeldServer server = HeldServer.take(shell, serverSettings(front), anonymousRole, stop, log)) {
                if (trial().isPresent()) {
                    return new Trials(shell, server, filled.setup(), trial().get(), stop, log).run(filled.tasks());
                }
                try (Front open = Front.open(shell, front, server, log);
                        var unused = SelfRegistration.begin(configuration, open.address(), log)) {
                    return new Daemon(shell, server, filled.setup(), stop, log).run(filled.tasks());
                }
            } catch (CancellationException signalledDuringTheStart) {
                return ExitStatus.OK;
            } catch (CommandException e) {
                // It goes to standard error as any command's last error does.
                syslog.ifPresent(
                        target -> target.write("Error: " + Printable.text(String.valueOf(e.getMessage())) + "\n"));
                throw e;
            }
        }
    }

    private Map<String, String> serverSettings(Front.Wanted front) {
        if (trial().isEmpty()) {
            return Map.of(HeldServer.PORT, front.serverPort(shell));
        }
        // The configuration's port may be that of a daemon which is still at work. And the tasks that an earlier daemon
        // left in the home must not be applied just because their server is up.
        String port = shell.variable(HeldServer.PORT).orElseGet(() -> Integer.toString(Loopback.freePort()));
        return Map.of(HeldServer.PORT, port, HeldServer.WATCH_TASKS, "false");
    }

    /** The setup and the chosen tasks, with their templates filled in. */
    private Handover fill(SyncConfiguration configuration) {
        try (Lookups lookups = new Lookups(shell, Optional.of(configuration.consul()), configuration.vault())) {
            TaskSetup setup = configuration.setup(lookups);
            Caller caller = setup.caller();
            List<TaskSource> all = configuration.tasks(lookups);
            return new Handover(
                    isLocal() ? setup : setup.withCaller(new Caller(caller.directory(), caller.home(), Map.of())),
                    inspected.isEmpty()
                            ? all
                            : inspected.stream()
                                    .distinct()
                                    .flatMap(name -> all.stream()
                                            .filter(task -> task.spec().name().equals(name)))
                                    .toList());
        }
    }

    private void checkInspected(List<String> names) {
        for (String name : inspected) {
            if (!names.contains(name)) {
                throw ExitStatus.BAD_CONFIGURATION.because("-inspect-task names \"" + name
                        + "\", and the configuration has no such task." + Suggestions.didYouMean(name, names));
            }
        }
    }

    /** Nothing, for the daemon. */
    private Optional<Firing.Purpose> trial() {
        if (inspect || !inspected.isEmpty()) {
            return Optional.of(Firing.Purpose.PLAN);
        }
        return once ? Optional.of(Firing.Purpose.APPLY) : Optional.empty();
    }

    private boolean isLocal() {
        return Server.of(shell).local();
    }
}
