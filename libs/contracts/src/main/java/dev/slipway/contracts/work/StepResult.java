package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a step ended.
 *
 * @param object the instance after a create or an update, or what a create that did not succeed has left
 * @param plans the answer to {@link PlanResources}, in its order
 * @param values the answer to {@link ReadData}, in its order
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StepResult(
        StepStatus status,
        @Nullable Integer exitStatus,
        @Nullable ApiError error,
        @Nullable ResourceObject object,
        @Nullable List<InstancePlan> plans,
        @Nullable List<String> values) {

    public static StepResult of(StepStatus status) {
        return new StepResult(status, null, null, null, null, null);
    }

    public static StepResult of(StepStatus status, String code, String message) {
        return new StepResult(status, null, ApiError.of(code, message), null, null, null);
    }

    public static StepResult applied(@Nullable ResourceObject object) {
        return new StepResult(StepStatus.SUCCEEDED, null, null, object, null, null);
    }

    public static StepResult planned(List<InstancePlan> plans) {
        return new StepResult(StepStatus.SUCCEEDED, null, null, null, plans, null);
    }

    public static StepResult read(List<String> values) {
        return new StepResult(StepStatus.SUCCEEDED, null, null, null, null, values);
    }

    public StepResult withExitStatus(int code) {
        return new StepResult(status, code, error, object, plans, values);
    }

    public StepResult withObject(@Nullable ResourceObject left) {
        return new StepResult(status, exitStatus, error, left, plans, values);
    }

    public StepResult withError(ApiError replacement) {
        return new StepResult(status, exitStatus, replacement, object, plans, values);
    }

    public boolean succeeded() {
        return status == StepStatus.SUCCEEDED;
    }
}
