package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer about one task. {@code run} is there after {@code ?run=inspect}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TaskResponse(
        String requestId, @Nullable TaskSpec task, @Nullable Inspection run) {
    /** A plan. */
    public record Inspection(boolean changesPresent, String plan, String runId) {}

    /** The answer to a {@code PATCH}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Patched(@Nullable Inspection inspect) {}

    /** The answer about all tasks. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record All(
            String requestId,
            List<TaskSpec> tasks,
            @Nullable String next) {
        public All(String requestId, List<TaskSpec> tasks) {
            this(requestId, tasks, null);
        }
    }

    /** The answer to a {@code DELETE}. {@code firing} is the destroy, if one was asked for. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Deleted(String requestId, @Nullable String firing) {}
}
