package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for a run. Without {@code files} or a bundle, it uses what the stack last applied.
 *
 * @param autoApprove if absent, false for a new run, and the failed run's for a resume
 * @param parallelism how many hosts are provisioned at once
 * @param batchSize a count, a percentage, or a ramp such as {@code 1,10%,100%}
 * @param maxFailures how many hosts may fail before no more start, as a count or a percentage
 * @param freshState start with an empty state although the files show that Terraform has one
 * @param targets addresses of modules, resources or instances, to which the run keeps
 * @param replace addresses of instances to replace even if nothing else calls for it
 * @param refresh false to trust the state, and not ask the providers what exists
 * @param refreshOnly only bring the state and the outputs up to date with what exists
 * @param destroy makes a plan that of a destroy
 * @param rerunInterrupted lets a resume repeat the steps whose outcome is not known
 * @param callback where to report the end of this run; a resume does not inherit it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunRequest(
        @Nullable Action action,
        @Nullable Map<String, String> files,
        @Nullable Map<String, JsonNode> variables,
        @Nullable Boolean autoApprove,
        @Nullable Integer parallelism,
        @Nullable String batchSize,
        @Nullable String maxFailures,
        @Nullable String pool,
        boolean freshState,
        @Nullable Caller caller,
        @Nullable List<String> targets,
        @Nullable List<String> replace,
        @Nullable Boolean refresh,
        boolean refreshOnly,
        boolean destroy,
        boolean rerunInterrupted,
        @Nullable Callback callback) {
    /** A request with no rollout and no callback. */
    public RunRequest(
            @Nullable Action action,
            @Nullable Map<String, String> files,
            @Nullable Map<String, JsonNode> variables,
            @Nullable Boolean autoApprove,
            @Nullable Integer parallelism,
            @Nullable String pool,
            boolean freshState,
            @Nullable Caller caller,
            @Nullable List<String> targets,
            @Nullable List<String> replace,
            @Nullable Boolean refresh,
            boolean refreshOnly,
            boolean destroy,
            boolean rerunInterrupted) {
        this(
                action,
                files,
                variables,
                autoApprove,
                parallelism,
                null,
                null,
                pool,
                freshState,
                caller,
                targets,
                replace,
                refresh,
                refreshOnly,
                destroy,
                rerunInterrupted,
                null);
    }
}
