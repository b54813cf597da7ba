package dev.slipway.cli.report;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;

/** The two ways on from a run whose steps failed. */
public final class ResumeAdvice {
    private ResumeAdvice() {}

    /** It is empty unless a step of the plan failed. */
    public static String render(RunView run) {
        StepCounts steps = run.steps();
        if (run.status() != RunStatus.FAILED
                || run.action() == Action.SERVICES
                || steps.failed() + steps.interrupted() == 0) {
            return "";
        }
        boolean destroy = run.action() == Action.DESTROY;
        return "\nFix the cause, then use \"slipway resume\" to carry on from the steps that failed. It keeps "
                + (destroy ? "" : "the instances and ") + "the steps that finished.\n"
                + (steps.interrupted() == 0
                        ? ""
                        : "An interrupted step may have run. To repeat it, add -rerun-interrupted.\n")
                + (destroy
                        ? "\"slipway destroy\" would instead run all destroy-time provisioners of the remaining instances.\n"
                        : "\"slipway apply\" would instead replace each instance whose provisioners failed after its creation.\n");
    }
}
