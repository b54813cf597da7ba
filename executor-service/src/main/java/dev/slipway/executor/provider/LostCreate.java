package dev.slipway.executor.provider;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.StepResult;

/** A plugin takes no token by which a create could be found again, so one whose answer is lost is never repeated. */
final class LostCreate {
    private LostCreate() {}

    static boolean isAtRisk(ApplyResource work) {
        return work.plugin() != null && work.prior() == null;
    }

    static StepResult takenOver(ApplyResource work) {
        return StepResult.of(
                StepStatus.INTERRUPTED,
                "create_lost",
                "The executor stopped or went silent after it had taken up this create. " + advice(work));
    }

    /** Says what to do, if this is the result of such a create. */
    static StepResult advised(ApplyResource work, StepResult result) {
        ApiError error = result.error();
        return isAtRisk(work) && result.status() == StepStatus.INTERRUPTED && error != null
                ? result.withError(
                        new ApiError(error.message() + "\n" + advice(work), error.code(), error.diagnostics()))
                : result;
    }

    private static String advice(ApplyResource work) {
        return "It is not known whether the " + work.type() + " was made, and the call was not sent again. Look for it"
                + " before the next apply, which would make another. If it exists, import it with this block:\n"
                + "  import {\n    to = " + requireNonNullElse(work.address(), work.type() + ".NAME")
                + "\n    id = \"ITS ID\"\n  }";
    }
}
