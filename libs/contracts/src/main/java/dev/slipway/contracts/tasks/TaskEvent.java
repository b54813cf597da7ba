package dev.slipway.contracts.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A firing that has ended, in the shape of Consul-Terraform-Sync, with what set it off and links to its last run. */
public record TaskEvent(
        String id,
        boolean success,
        Instant startTime,
        Instant endTime,
        String taskName,
        @Nullable Failure error,
        Config config,
        Firing.Reason trigger,
        int attempts,
        @Nullable String runId,
        @Nullable String runUrl,
        @Nullable String logsUrl) {
    public record Failure(String message) {}

    public record Config(List<String> providers, List<String> services, String source) {
        public static Config of(TaskSource task) {
            return new Config(
                    requireNonNullElse(task.spec().providers(), List.of()),
                    task.listed().stream().map(ListedService::name).toList(),
                    task.spec().module());
        }
    }

    public static TaskEvent of(Firing firing) {
        Optional<String> link = firing.lastRun().map(run -> "/v1/runs/" + run);
        return new TaskEvent(
                firing.id(),
                firing.succeeded(),
                firing.startTime(),
                requireNonNull(firing.endTime()),
                firing.task(),
                firing.error() == null ? null : new Failure(firing.error().message()),
                firing.config(),
                firing.reason(),
                firing.runs().size(),
                firing.lastRun().orElse(null),
                link.orElse(null),
                link.map(run -> run + "/logs").orElse(null));
    }
}
