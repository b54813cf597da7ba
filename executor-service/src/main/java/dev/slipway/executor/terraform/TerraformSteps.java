package dev.slipway.executor.terraform;

import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.step.StepContext;
import dev.slipway.executor.workplace.Workplace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Runs the steps of the Terraform driver. The program converges, so a step that is taken over simply runs it again. */
public final class TerraformSteps {
    private final long stepOutputBytes;

    /** Tasks may share a working directory, and must not apply each other's files. */
    private final Map<Path, CompletableFuture<Void>> busy = new ConcurrentHashMap<>();

    public TerraformSteps(long stepOutputBytes) {
        this.stepOutputBytes = stepOutputBytes;
    }

    public StepResult run(RunTerraform work, StepContext context) throws InterruptedException {
        StepOutput output = new StepOutput(context, stepOutputBytes);
        StepResult result = attempt(work, context, output);
        output.finish();
        return result;
    }

    /** Gives the programs of the steps that were interrupted a moment to save their states, before the executor exits. */
    public void awaitStopped() {
        CompletableFuture.allOf(busy.values().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, Commands.PARTING.toSeconds() + 1, TimeUnit.SECONDS)
                .join();
    }

    private StepResult attempt(RunTerraform work, StepContext context, StepOutput output) throws InterruptedException {
        Watch watch = new Watch(context.cancellation(), context.deadline());
        try {
            watch.check();
            Workplace place = context.workplace();
            refuseLocalBackend(work, context);
            Path directory = place.directory().toRealPath();
            CompletableFuture<Void> turn = takeTurn(directory, watch);
            try {
                Commands commands = new Commands(work, context, place, watch, output);
                commands.awaitPredecessor();
                Program program = Program.find(work.driver(), place, commands);
                RootFiles.write(directory, work.files());
                return new Operations(work, program, commands, directory).perform();
            } finally {
                busy.remove(directory);
                turn.complete(null);
            }
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        } catch (StoppedException e) {
            return switch (e.reason()) {
                case CANCEL -> StepResult.of(StepStatus.CANCELLED);
                case TIMEOUT ->
                    StepResult.of(
                            StepStatus.FAILED,
                            "timeout",
                            "The step passed its timeout of " + Durations.text(context.timeout()) + ".");
            };
        } catch (IOException e) {
            // A file channel answers an interrupt so.
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return StepResult.of(
                    StepStatus.FAILED,
                    "working_dir_failed",
                    "The task's working directory cannot be used: " + Reasons.of(e) + ".");
        }
    }

    private CompletableFuture<Void> takeTurn(Path directory, Watch watch)
            throws StoppedException, InterruptedException {
        CompletableFuture<Void> turn = new CompletableFuture<>();
        for (CompletableFuture<Void> other; (other = busy.putIfAbsent(directory, turn)) != null; ) {
            watch.await(other, Instant.MAX);
        }
        return turn;
    }

    private static void refuseLocalBackend(RunTerraform work, StepContext context) throws FailureException {
        if (work.driver().backend().equals(DataDirectory.LOCAL)
                && !context.surroundings().callers()) {
            throw new FailureException(
                    "local_backend",
                    "backend \"local\" would lose the task's state, since on this server a run's directory is removed"
                            + " when the run ends. Use the default, backend \"consul\", or another remote backend.");
        }
    }
}
