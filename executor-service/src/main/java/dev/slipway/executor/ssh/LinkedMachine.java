package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.reboot.Machine;
import dev.slipway.executor.step.StepContext;
import java.util.function.Consumer;

/** A host that is to reboot, reached through a batch's links. */
final class LinkedMachine implements Machine {
    private final HostLink user;
    private final HostLink root;
    private final Job request;
    private final long stepOutputBytes;
    private Route route;

    LinkedMachine(HostLink user, HostLink root, Route route, Job request, long stepOutputBytes) {
        this.user = user;
        this.root = root;
        this.route = route;
        this.request = request;
        this.stepOutputBytes = stepOutputBytes;
    }

    @Override
    public HostIdentity identify(boolean asRoot, Watch watch, Consumer<String> refusals)
            throws FailureException, StoppedException, InterruptedException {
        user.renew();
        root.renew();
        HostIdentity host = (asRoot ? root : user)
                .reach(route, watch, refusal -> refusals.accept(refusal.getMessage()))
                .host();
        route = route.pinnedTo(host);
        return host;
    }

    @Override
    public StepResult askToRestart(StepContext context) throws InterruptedException {
        return new Attempt(root, route, request, context, new StepOutput(context, stepOutputBytes)).run(true);
    }
}
