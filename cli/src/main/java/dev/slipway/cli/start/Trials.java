package dev.slipway.cli.start;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.plan.PlanReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.cli.tasks.ExitStatus;
import dev.slipway.cli.tasks.WorkingDirectory;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** {@code -once} and {@code -inspect}: applies or plans each task in turn, and leaves none on the server. */
final class Trials {
    private static final int GRACE_SECONDS = 10;

    private final Shell shell;
    private final HeldServer server;
    private final TaskApi api;
    private final TaskSetup setup;
    private final Firing.Purpose purpose;
    private final Stop stop;
    private final Log log;
    private final FiringLog firings;
    private final List<String> failed = new ArrayList<>();

    Trials(Shell shell, HeldServer server, TaskSetup setup, Firing.Purpose purpose, Stop stop, Log log) {
        this.shell = shell;
        this.server = server;
        this.api = new TaskApi(server.api());
        this.setup = setup;
        this.purpose = purpose;
        this.stop = stop;
        this.log = log;
        this.firings = new FiringLog(log, server.api(), setup.driver());
    }

    ExitStatus run(List<TaskSource> tasks) throws InterruptedException {
        CompletableFuture<?> late = stop.asked().thenCompose(asked -> {
            log.info("stopping after a signal");
            return stop.insisted().completeOnTimeout(null, GRACE_SECONDS, TimeUnit.SECONDS);
        });
        try (Worker<ExitStatus> worker = new Worker<>("trials", () -> all(tasks))) {
            if (worker.awaitOr(late, server.ended())) {
                return worker.result();
            }
        }
        if (server.ended().isDone()) {
            throw server.lost();
        }
        throw ExitStatus.INTERRUPTED.because(
                "Left before the run had stopped. It may still be going on: slipway runs -all");
    }

    private ExitStatus all(List<TaskSource> tasks) {
        for (TaskSource task : tasks) {
            if (stop.wasAsked()) {
                break;
            }
            if (!task.spec().wantsEnabled()) {
                log.info("skipping a disabled task", Log.task(task.spec().name()));
            } else if (one(task) == ExitStatus.NO_TERRAFORM) {
                return ExitStatus.NO_TERRAFORM;
            }
        }
        if (!failed.isEmpty()) {
            log.write(
                    Log.Level.ERROR,
                    "not all tasks succeeded",
                    List.of(Log.field("failed", String.join(", ", failed))));
            return ExitStatus.ERROR;
        }
        if (!stop.wasAsked()) {
            log.info(inspects() ? "all tasks inspected" : "all tasks completed once");
        }
        return ExitStatus.OK;
    }

    private ExitStatus one(TaskSource task) {
        String name = task.spec().name();
        log.info(inspects() ? "inspecting task" : "running task once", Log.task(name));
        Firing begun;
        try {
            WorkingDirectory directory =
                    new WorkingDirectory(shell, task, setup, server.api().local());
            TaskSource placed = inspects() ? directory.uploadCopy(api) : directory.writeAndUpload(api);
            if (stop.wasAsked()) {
                return ExitStatus.OK;
            }
            begun = api.begin(new Trial(purpose, setup, placed));
        } catch (CommandException e) {
            log.write(Log.Level.ERROR, "task failed", List.of(Log.task(name), Log.error(e)));
            failed.add(name);
            return ExitStatus.ERROR;
        }
        Firing ended = awaitEnd(begun);
        if (!ended.succeeded() && stop.wasAsked()) {
            log.warn(
                    "task cancelled",
                    Log.task(name),
                    Log.field("run_id", ended.lastRun().orElse("")));
            return ExitStatus.OK;
        }
        if (ended.succeeded() && inspects()) {
            ended.lastRun().ifPresent(run -> print(name, server.api().plan(run)));
        }
        firings.ended(ended);
        if (ended.succeeded()) {
            return ExitStatus.OK;
        }
        failed.add(name);
        return FiringLog.lackedTerraform(ended) ? ExitStatus.NO_TERRAFORM : ExitStatus.ERROR;
    }

    private Firing awaitEnd(Firing begun) {
        try (Worker<Firing> waiting = new Worker<>("trial", () -> api.awaitEnd(begun.id()))) {
            if (!waiting.awaitOr(stop.asked())) {
                api.cancel(begun.id());
            }
            return waiting.result();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted while waiting for the task " + begun.task() + ".", e);
        }
    }

    private void print(String task, PlanView plan) {
        String text = plan.text() != null
                ? Printable.text(plan.text())
                : PlanReport.render(
                        plan, RunOptions.Goal.CONVERGE, Styles.of(shell, false).out());
        shell.print("Task " + task + ":\n\n" + text.strip() + "\n\n");
    }

    private boolean inspects() {
        return purpose == Firing.Purpose.PLAN;
    }
}
