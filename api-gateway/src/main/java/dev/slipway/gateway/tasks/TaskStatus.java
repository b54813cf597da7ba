package dev.slipway.gateway.tasks;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskHealth;
import java.util.List;

/** A task's health. Its providers and services are those of its events, if it has any. */
public record TaskStatus(
        String taskName,
        TaskHealth status,
        boolean enabled,
        String eventsUrl,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<TaskEvent> events,
        List<String> providers,
        List<String> services) {
    static TaskStatus of(TaskCalls.Summary task, boolean withEvents) {
        String name = task.source().spec().name();
        List<TaskEvent> events = task.events();
        List<TaskEvent.Config> configs = events.isEmpty()
                ? List.of(TaskEvent.Config.of(task.source()))
                : events.stream().map(TaskEvent::config).toList();
        return new TaskStatus(
                name,
                TaskHealth.of(events),
                task.enabled(),
                events.isEmpty() ? "" : "/v1/status/tasks/" + name + "?include=events",
                withEvents ? events : List.of(),
                configs.stream()
                        .flatMap(config -> config.providers().stream())
                        .distinct()
                        .toList(),
                configs.stream()
                        .flatMap(config -> config.services().stream())
                        .distinct()
                        .toList());
    }
}
