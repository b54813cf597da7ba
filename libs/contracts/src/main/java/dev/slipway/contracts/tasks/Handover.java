package dev.slipway.contracts.tasks;

import java.util.List;

/** The body of {@code PUT /v1/task-setup}: a whole configuration, whose enabled tasks are applied once and then watched. */
public record Handover(TaskSetup setup, List<TaskSource> tasks) {
    /**
     * The answer.
     *
     * @param firings the first applies. A task that is disabled has none, and nor has a webhook's before its first delivery.
     * @param removed the tasks that the configuration had before, and no longer has
     * @param cursor where {@code GET /v1/task-runs} goes on from
     */
    public record Accepted(List<Firing> firings, List<String> removed, long cursor) {}
}
