package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The body that creates or replaces a task.
 *
 * @param placement from a client that has uploaded the module
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TaskRequest(TaskSpec task, @Nullable Placement placement) {}
