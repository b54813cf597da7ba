package dev.slipway.executor.ssh.windows;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Staging;
import java.io.IOException;

/** Asks Windows to restart, and succeeds once it has agreed. */
record WindowsRestart(String step) implements Job {
    @Override
    public Staging.Outcome start(Staging staging, int umask)
            throws IOException, StoppedException, InterruptedException {
        Words.putOrder(staging, step, "reboot", "");
        return staging.launch("sw_launch");
    }

    @Override
    public StepResult refused(String cause) {
        return StepResult.of(StepStatus.FAILED, "reboot_refused", "The host could not be rebooted: " + cause);
    }

    @Override
    public StepResult exited(Entry.Exit exit) {
        return (exit.status() == 0 ? StepResult.of(StepStatus.SUCCEEDED) : refused("Windows refused."))
                .withExitStatus(exit.status());
    }

    @Override
    public String noun() {
        return "reboot";
    }
}
