package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Selects services, for a run that acts on them.
 *
 * @param name absent for all
 * @param targets addresses of the modules, resources or instances whose services are meant
 * @param lines how much of each log to fetch
 * @param environment the caller's, for its SSH agent. Only the local server takes it.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ServiceRequest(
        @Nullable String name,
        @Nullable List<String> targets,
        @Nullable Integer lines,
        @Nullable Integer parallelism,
        @Nullable Map<String, String> environment,
        @Nullable String batchSize,
        @Nullable String maxFailures) {}
