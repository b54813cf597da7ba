package dev.slipway.executor.ssh.reboot;

import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.step.StepContext;
import java.util.function.Consumer;

/** What a reboot needs of its host. */
public interface Machine {
    /** Logs in afresh. {@code refusals} hears each cause while it goes on trying. */
    HostIdentity identify(boolean asRoot, Watch watch, Consumer<String> refusals)
            throws FailureException, StoppedException, InterruptedException;

    /** Runs the command that asks for a restart, at most once, and only on the context's earlier host. */
    StepResult askToRestart(StepContext context) throws InterruptedException;
}
