package dev.slipway.executor.step;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.localexec.LocalCommands;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.ssh.HostWork;
import dev.slipway.executor.ssh.SshHosts;
import dev.slipway.executor.ssh.login.RefusedException;
import dev.slipway.executor.terraform.TerraformSteps;
import dev.slipway.executor.workplace.Workplaces;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs a claimed batch's steps in order, from the first whose result is not stored. */
public final class BatchRunner {
    private static final Logger LOG = Logger.getLogger(BatchRunner.class);

    private final SshHosts hosts;
    private final LocalCommands commands;
    private final TerraformSteps terraform;
    private final ProviderSteps providers;
    private final Workplaces workplaces;
    private final Blobs blobs;

    public BatchRunner(
            SshHosts hosts,
            LocalCommands commands,
            TerraformSteps terraform,
            ProviderSteps providers,
            Workplaces workplaces,
            Blobs blobs) {
        this.hosts = hosts;
        this.commands = commands;
        this.terraform = terraform;
        this.providers = providers;
        this.workplaces = workplaces;
        this.blobs = blobs;
    }

    public void run(BatchLink link) {
        try (HostWork host = hosts.begin(link.claim().run());
                Workplaces.Access access = workplaces.enter(link.claim())) {
            runSteps(new RunningBatch(link, blobs, access), host);
            // The host keeps its journal until the results are safe, so that another executor could still read it.
            link.finish();
            host.cleanUp();
        } catch (InterruptedException leaseLost) {
            Thread.currentThread().interrupt();
        }
    }

    private void runSteps(RunningBatch batch, HostWork host) throws InterruptedException {
        Claim claim = batch.claim();
        StepStatus stoppedBy = null;
        for (int i = 0; i < claim.input().steps().size(); i++) {
            BatchInput.Step step = claim.input().steps().get(i);
            Claim.Progress progress = claim.progress().get(i);
            StepStatus status;
            if (step.work() instanceof RemoteWork remote && progress.startedAt() != null) {
                Retries.journals(step.id(), progress.outputOffset()).forEach(id -> host.alsoCleanUp(remote, id));
            }
            if (progress.status().ended()) {
                status = progress.status();
            } else if (stoppedBy != null) {
                status = stoppedBy == StepStatus.CANCELLED ? StepStatus.CANCELLED : StepStatus.SKIPPED;
                batch.end(step, StepResult.of(status));
            } else {
                StepContext context = batch.start(
                        step,
                        progress,
                        connection(step.work()).map(Connection::host).orElse(null));
                StepResult result = Retries.run(
                        step.retries(), context, each -> runStep(step.work(), each, host, claim.fence() > 1));
                status = result.status();
                batch.end(step, advised(result, claim.input().unreachableAdvice()));
            }
            boolean goOn = status == StepStatus.SUCCEEDED || (status == StepStatus.FAILED && step.continueOnFailure());
            if (!goOn && stoppedBy == null) {
                stoppedBy = status;
            }
        }
    }

    private StepResult runStep(Work work, StepContext context, HostWork host, boolean claimedBefore)
            throws InterruptedException {
        try {
            return switch (work) {
                case RemoteWork remote -> host.run(remote, context);
                case PlanResources plan -> providers.plan(plan, context);
                case ApplyResource apply -> providers.apply(apply, context, claimedBefore);
                case ReadData read -> providers.read(read, context);
                case PluginWork question -> providers.answer(question, context);
                case RunLocal command -> commands.run(command, context);
                case RunTerraform program -> terraform.run(program, context);
            };
        } catch (RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LOG.errorf(e, "Step %s met an internal error", context.stepId());
            return StepResult.of(
                    StepStatus.INTERRUPTED,
                    "internal",
                    "The executor met an internal error, so the step's outcome is not known. Its log has the details.");
        }
    }

    private static StepResult advised(StepResult result, @Nullable String advice) {
        ApiError error = result.error();
        return advice != null && error != null && error.code().equals(RefusedException.UNREACHABLE)
                ? result.withError(ApiError.of(error.code(), error.message() + " " + advice))
                : result;
    }

    private static Optional<Connection> connection(Work work) {
        return work instanceof RemoteWork remote ? Optional.of(remote.connection()) : Optional.empty();
    }
}
