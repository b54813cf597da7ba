package dev.slipway.cli.services;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.commands.RolloutOptions;
import dev.slipway.cli.follow.Follower;
import dev.slipway.cli.follow.Interruptible;
import dev.slipway.cli.follow.Narrator;
import dev.slipway.cli.follow.TextNarrator;
import dev.slipway.cli.project.StackName;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.api.ServiceRequest;
import dev.slipway.contracts.api.ServiceView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands about services share: start a run that reaches the hosts, and follow it. */
abstract class ServiceCommand implements Callable<Integer> {
    final Shell shell;
    private final ServiceOperation operation;

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The service's name.")
    @Nullable
    String name;

    @Option(
            names = "-stack",
            paramLabel = "NAME",
            description = "The stack. By default SLIPWAY_STACK, or the name in .slipway/stack.")
    @Nullable
    String stack;

    @Option(
            names = "-target",
            paramLabel = "ADDRESS",
            description = "Keep to this module, resource or instance. It may be repeated.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = "-parallelism",
            paramLabel = "N",
            description = "How many services to reach at once. By default as in the last apply.")
    @Nullable
    Integer parallelism;

    @Option(names = "-no-color", description = "Use no colors.")
    boolean noColor;

    ServiceCommand(Shell shell, ServiceOperation operation) {
        this.shell = shell;
        this.operation = operation;
    }

    @Nullable
    Integer lines() {
        return null;
    }

    RolloutOptions rollout() {
        return new RolloutOptions();
    }

    /** Whether the steps are worth watching, or only what they find. */
    boolean showsProgress() {
        return false;
    }

    /** Prints the result of a run that reached its services, or some of them. */
    abstract void report(Api api, RunView run, List<ServiceView> services);

    @Override
    public final Integer call() throws InterruptedException {
        if (name == null && operation != ServiceOperation.LIST) {
            throw new CommandException("\"services " + operation.wireName()
                    + "\" needs a service's name. \"slipway services list\" shows them.");
        }
        rollout().check();
        String stackName = new StackName(shell, stack, shell.directory()).require();
        Api api = Api.of(shell);
        ServiceRequest request = new ServiceRequest(
                name,
                targets,
                lines(),
                parallelism,
                api.local() ? shell.environment() : null,
                rollout().batchSize(),
                rollout().maxFailures());
        Styles styles = Styles.of(shell, noColor);
        ProblemReport problems = ProblemReport.withoutSources(styles.err());
        Narrator narrator = showsProgress()
                ? new TextNarrator(shell, api, styles, problems, List.of())
                : new QuietNarrator(shell, api, styles, problems);
        RunView run = new Interruptible(shell, api)
                .run(
                        () -> api.services(stackName, operation, request),
                        new Follower(shell, api, narrator, styles.err(), Follower.Approval.AWAIT));
        if (run.applyingSince() != null && run.status() != RunStatus.CANCELLED) {
            report(api, run, api.foundServices(run.id()));
        }
        return run.status() == RunStatus.SUCCEEDED ? 0 : 1;
    }

    /** A command that changes services, and counts those that it did. */
    abstract static class Change extends ServiceCommand {
        private final String verb;

        @Mixin
        RolloutOptions rollout = new RolloutOptions();

        Change(Shell shell, ServiceOperation operation, String verb) {
            super(shell, operation);
            this.verb = verb;
        }

        @Override
        RolloutOptions rollout() {
            return rollout;
        }

        @Override
        boolean showsProgress() {
            return true;
        }

        @Override
        void report(Api api, RunView run, List<ServiceView> services) {
            long done =
                    services.stream().filter(service -> service.error() == null).count();
            shell.print(verb + " " + name + " for " + (done == services.size() ? "" : done + " of ")
                    + Words.count(services.size(), "instance") + ".\n");
        }
    }

    /** {@code slipway services restart}. */
    @Command(name = "services restart", description = "Start a service again on its hosts, and wait until it is ready.")
    static final class Restart extends Change {
        Restart(Shell shell) {
            super(shell, ServiceOperation.RESTART, "Restarted");
        }
    }

    /** {@code slipway services stop}. */
    @Command(name = "services stop", description = "Stop a service on its hosts, and leave it installed.")
    static final class Stop extends Change {
        Stop(Shell shell) {
            super(shell, ServiceOperation.STOP, "Stopped");
        }
    }
}
