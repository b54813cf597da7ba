package dev.slipway.executor.localexec;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.output.Masker;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Collectors;

/**
 * Runs {@code local-exec} steps. There is no journal to attach to, so a step's start is stored before its launch, and
 * a later claim that finds it started ends it as interrupted.
 */
public final class LocalCommands {
    private static final int LONGEST_SHOWN_WORD = 2000;

    private final long stepOutputBytes;

    /** Each running command holds the read lock, so that the write lock waits for them all. */
    private final ReadWriteLock running = new ReentrantReadWriteLock();

    public LocalCommands(long stepOutputBytes) {
        this.stepOutputBytes = stepOutputBytes;
    }

    public StepResult run(RunLocal work, StepContext context) throws InterruptedException {
        if (context.startedBefore()) {
            return StepResult.of(
                    StepStatus.INTERRUPTED,
                    "executor_lost",
                    "The executor stopped or went silent after it had taken up the command, so its outcome is not"
                            + " known. It was not started again, and may still be running.");
        }
        Watch watch = new Watch(context.cancellation(), context.deadline());
        try {
            watch.check();
            ProcessBuilder builder = Invocation.prepare(work, context.workplace());
            context.notice(announcement(work, context));
            watch.await(context.whenStored(), Instant.MAX);
            StepOutput output = new StepOutput(context, stepOutputBytes);
            running.readLock().lockInterruptibly();
            try (RunningCommand command = RunningCommand.start(builder, output::accept)) {
                StepResult result = follow(command, watch, context);
                output.finish();
                return result;
            } finally {
                running.readLock().unlock();
            }
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        } catch (StoppedException e) {
            return stopped(e, context, "Nothing was run.");
        } catch (IOException e) {
            return StepResult.of(
                    StepStatus.FAILED, "launch_failed", "The command could not be started: " + Reasons.of(e));
        }
    }

    /** Gives the steps that were interrupted the time to end their commands, before the executor exits. */
    public void awaitStopped() {
        try {
            if (running.writeLock().tryLock(Sessions.GRACE.toSeconds() + 1, TimeUnit.SECONDS)) {
                running.writeLock().unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static StepResult follow(RunningCommand command, Watch watch, StepContext context)
            throws InterruptedException {
        try {
            watch.await(command.exit(), Instant.MAX);
        } catch (StoppedException e) {
            if (!command.exit().isDone()) {
                command.stop();
                command.finish();
                return stopped(e, context, "The command was stopped.");
            }
        }
        int status = command.finish();
        StepResult result = status == 0
                ? StepResult.of(StepStatus.SUCCEEDED)
                : StepResult.of(
                        StepStatus.FAILED, "command_failed", "The command ended with exit status " + status + ".");
        return result.withExitStatus(status);
    }

    private static StepResult stopped(StoppedException stop, StepContext context, String detail) {
        return switch (stop.reason()) {
            case CANCEL -> StepResult.of(StepStatus.CANCELLED);
            case TIMEOUT ->
                StepResult.of(
                        StepStatus.FAILED,
                        "timeout",
                        "The step passed its timeout of " + Durations.text(context.timeout()) + ". " + detail);
        };
    }

    private static String announcement(RunLocal work, StepContext context) {
        if (work.quiet()) {
            return "Executing: (hidden by quiet = true)";
        }
        // Masking comes first, since neither a quoted secret nor half of one would be found.
        Masker masker = new Masker(context.secrets());
        return Invocation.words(work).stream()
                .map(masker::mask)
                .map(word -> word.codePointCount(0, word.length()) <= LONGEST_SHOWN_WORD
                        ? word
                        : word.substring(0, word.offsetByCodePoints(0, LONGEST_SHOWN_WORD)) + "...")
                .map(word -> '"'
                        + word.replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n")
                                .replace("\r", "\\r")
                        + '"')
                .collect(Collectors.joining(" ", "Executing: [", "]"));
    }
}
