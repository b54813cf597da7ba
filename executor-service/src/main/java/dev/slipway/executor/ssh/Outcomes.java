package dev.slipway.executor.ssh;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.login.RefusedException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the ways in which a step can end into results for the user. */
record Outcomes(Job job, Duration timeout) {
    private static final String REBOOT_ADVICE =
            " To restart a host on purpose, end the script and use provisioner \"reboot\".";

    /** A stop outranks an exit status, since a script may answer a signal with any status. */
    StepResult of(Entry entry, boolean rebooted) {
        if (entry.unwritable()) {
            return StepResult.of(
                    StepStatus.FAILED,
                    "journal_unwritable",
                    "The host could not write to ~/.slipway/journal, so nothing was run. Its disk may be full.");
        }
        Optional<Entry.Stop> stop = entry.stop();
        if (stop.isEmpty()) {
            return entry.exit().map(job::exited).orElseGet(() -> vanished(rebooted || entry.shutDown()));
        }
        return switch (stop.get()) {
            case CANCEL -> StepResult.of(StepStatus.CANCELLED);
            case TIMEOUT -> timedOut("The " + job.noun() + " was stopped.");
            case LOST -> vanished(rebooted);
        };
    }

    StepResult failed(FailureException failure) {
        return StepResult.of(StepStatus.FAILED, failure.code(), failure.getMessage());
    }

    /** {@code refusal}: why the host could not be reached, if that is what the step was waiting for. */
    StepResult stoppedBeforeStart(Entry.Stop reason, @Nullable RefusedException refusal) {
        if (reason == Entry.Stop.CANCEL) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        return timedOut(refusal == null ? "Nothing was run." : "It could not log in: " + refusal.getMessage() + ".");
    }

    StepResult outOfReach(String cause) {
        return StepResult.of(
                StepStatus.INTERRUPTED, "host_lost", "The outcome of the " + job.noun() + " is not known. " + cause);
    }

    StepResult unstoppable(Entry.Stop reason) {
        return outOfReach((reason == Entry.Stop.CANCEL ? "The run was cancelled" : "The step timed out")
                + ", but the host could not be reached to stop it. It may still be running.");
    }

    private StepResult timedOut(String detail) {
        return StepResult.of(
                StepStatus.FAILED,
                "timeout",
                "The step passed its timeout of " + Durations.text(timeout) + ". " + detail);
    }

    private StepResult vanished(boolean rebooted) {
        if (rebooted) {
            return StepResult.of(
                    StepStatus.INTERRUPTED,
                    "host_rebooted",
                    "The host was restarted or replaced before the " + job.noun()
                            + " recorded an exit status, so its outcome is not known." + REBOOT_ADVICE);
        }
        return StepResult.of(
                StepStatus.INTERRUPTED,
                "outcome_unknown",
                "The " + job.noun() + " left no exit status, so its outcome is not known. Its processes were killed, "
                        + "the host is shutting down, or ~/.slipway was removed." + REBOOT_ADVICE);
    }
}
