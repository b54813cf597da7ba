package dev.slipway.executor.ssh.windows;

import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.step.StepContext;

/** Chooses the job for a step on a Windows host. */
public final class WindowsJobs {
    private WindowsJobs() {}

    /** For a reboot, the job only asks for it. */
    public static Job of(RemoteWork work, StepContext context) throws FailureException, InterruptedException {
        return switch (work) {
            case Upload upload -> {
                refuseSudo(upload.sudo());
                yield new WindowsUpload(upload, context);
            }
            case RunScripts scripts -> {
                refuseSudo(scripts.sudo());
                if (scripts.pty()) {
                    throw new FailureException(
                            "unsupported", "A script on Windows cannot have a terminal. Remove pty.");
                }
                yield new WindowsScripts(scripts, context);
            }
            case ManageService service -> {
                refuseSudo(service.sudo());
                yield new WindowsService(service, context.stepId());
            }
            case Reboot reboot -> {
                refuseSudo(reboot.sudo());
                yield new WindowsRestart(context.stepId());
            }
        };
    }

    private static void refuseSudo(boolean sudo) throws FailureException {
        if (sudo) {
            throw new FailureException(
                    "unsupported",
                    "Windows has no sudo. Remove it, and connect as an administrator, whose SSH login is elevated.");
        }
    }
}
