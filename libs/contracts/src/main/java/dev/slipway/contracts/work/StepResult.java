package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.StepStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a step ended.
 *
 * @param object the instance after a create or an update, or what a create that did not succeed has left
 * @param plans the answer to {@link PlanResources}, in its order
 * @param values the answer to {@link ReadData}, in its order
 * @param schema the answer to {@link DescribePlugin}
 * @param answers the answer to {@link CallFunctions}
 * @param warnings what a plugin had to say about a call that succeeded
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StepResult(
        StepStatus status,
        @Nullable Integer exitStatus,
        @Nullable ApiError error,
        @Nullable ResourceObject object,
        @Nullable List<InstancePlan> plans,
        @Nullable List<String> values,
        @Nullable PluginSchema schema,
        @Nullable List<CallFunctions.Answer> answers,
        @Nullable List<Problem> warnings) {

    public StepResult(
            StepStatus status,
            @Nullable Integer exitStatus,
            @Nullable ApiError error,
            @Nullable ResourceObject object,
            @Nullable List<InstancePlan> plans,
            @Nullable List<String> values) {
        this(status, exitStatus, error, object, plans, values, null, null, null);
    }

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

    public static StepResult described(PluginSchema schema) {
        return new StepResult(StepStatus.SUCCEEDED, null, null, null, null, null, schema, null, null);
    }

    public static StepResult answered(List<CallFunctions.Answer> answers) {
        return new StepResult(StepStatus.SUCCEEDED, null, null, null, null, null, null, answers, null);
    }

    public StepResult withExitStatus(int code) {
        return new StepResult(status, code, error, object, plans, values, schema, answers, warnings);
    }

    public StepResult withObject(@Nullable ResourceObject left) {
        return new StepResult(status, exitStatus, error, left, plans, values, schema, answers, warnings);
    }

    public StepResult withError(ApiError replacement) {
        return new StepResult(status, exitStatus, replacement, object, plans, values, schema, answers, warnings);
    }

    public StepResult withWarnings(List<Problem> found) {
        return new StepResult(
                status, exitStatus, error, object, plans, values, schema, answers, found.isEmpty() ? null : found);
    }

    public boolean succeeded() {
        return status == StepStatus.SUCCEEDED;
    }
}
