package dev.slipway.cli.start;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.cli.client.ApiException;
import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.tasks.ExitStatus;
import dev.slipway.cli.tasks.WorkingDirectory;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Handover;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Hands a configuration's tasks to the server, which watches and runs them, and logs their events. */
final class Daemon {
    private final Shell shell;
    private final HeldServer server;
    private final TaskApi api;
    private final TaskSetup setup;
    private final Stop stop;
    private final Log log;
    private volatile boolean handedOver;

    Daemon(Shell shell, HeldServer server, TaskSetup setup, Stop stop, Log log) {
        this.shell = shell;
        this.server = server;
        this.api = new TaskApi(server.api());
        this.setup = setup;
        this.stop = stop;
        this.log = log;
    }

    ExitStatus run(List<TaskSource> tasks) throws InterruptedException {
        try (Worker<ExitStatus> worker = new Worker<>("daemon", () -> follow(handOver(tasks)))) {
            boolean done = worker.awaitOr(stop.asked(), server.ended());
            if (stop.wasAsked()) {
                log.info("stopping after a signal");
                return ExitStatus.OK;
            }
            if (done && !server.ended().isDone()) {
                return worker.result();
            }
            if (!server.ended().join()) {
                throw server.lost();
            }
            log.info("the local server was stopped");
            return ExitStatus.OK;
        } finally {
            if (handedOver && !server.isChild()) {
                shell.err()
                        .println("The tasks go on in the server at "
                                + server.api().address()
                                + ". `slipway task disable NAME` or `slipway task delete NAME` ends one"
                                + (server.api().local() ? ", and `slipway stop` ends the server." : "."));
            }
        }
    }

    private Handover.Accepted handOver(List<TaskSource> tasks) {
        List<TaskSource> placed = tasks.stream()
                .map(task ->
                        new WorkingDirectory(shell, task, setup, server.api().local()).writeAndUpload(api))
                .toList();
        // From here on the server may have the tasks, even if no answer comes.
        handedOver = true;
        try {
            Handover.Accepted accepted = api.handOver(new Handover(setup, placed));
            accepted.removed()
                    .forEach(name -> log.warn(
                            "removed a task that the configuration no longer has, and left its resources",
                            Log.task(name)));
            accepted.firings().forEach(firing -> log.info("running task once", Log.task(firing.task())));
            return accepted;
        } catch (ApiException refusal) {
            handedOver = false;
            throw refusal.unprocessable()
                    ? ExitStatus.BAD_CONFIGURATION.because(
                            FiringLog.describe(refusal.error()).strip())
                    : refusal;
        }
    }

    /** Returns only if there is no Terraform for the first applies. */
    private ExitStatus follow(Handover.Accepted accepted) {
        FiringLog firings = new FiringLog(log, server.api(), setup.driver());
        Set<String> first =
                new HashSet<>(accepted.firings().stream().map(Firing::id).toList());
        boolean allSucceeded = true;
        log.info("watching the tasks");
        String cursor = Long.toString(accepted.cursor());
        while (true) {
            Page<Firing> page = api.endedAfter(cursor);
            for (Firing firing : page.items()) {
                firings.ended(firing);
                if (first.remove(firing.id())) {
                    if (FiringLog.lackedTerraform(firing)) {
                        return ExitStatus.NO_TERRAFORM;
                    }
                    allSucceeded &= firing.succeeded();
                    if (first.isEmpty()) {
                        log.info(allSucceeded ? "all tasks completed once" : "all tasks were tried once");
                    }
                }
            }
            cursor = requireNonNullElse(page.next(), cursor);
        }
    }
}
