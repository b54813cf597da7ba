package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for a run. Without {@code files} or a bundle, it uses what the stack last applied.
 *
 * @param parallelism how many hosts are provisioned at once
 * @param freshState start with an empty state although the files show that Terraform has one
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunRequest(
        @Nullable Action action,
        @Nullable Map<String, String> files,
        @Nullable Map<String, JsonNode> variables,
        boolean autoApprove,
        @Nullable Integer parallelism,
        @Nullable String pool,
        boolean freshState,
        @Nullable Caller caller) {}
