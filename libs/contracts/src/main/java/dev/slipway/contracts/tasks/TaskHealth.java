package dev.slipway.contracts.tasks;

import dev.slipway.contracts.WireName;
import java.util.List;

/** A task's status, by the rule of Consul-Terraform-Sync. */
public enum TaskHealth implements WireName {
    SUCCESSFUL,
    ERRORED,
    CRITICAL,
    UNKNOWN;

    /** How many of a task's events count. */
    public static final int EVENTS = 5;

    /** From the events that count, newest first. */
    public static TaskHealth of(List<TaskEvent> events) {
        if (events.isEmpty()) {
            return UNKNOWN;
        }
        if (events.getFirst().success()) {
            return SUCCESSFUL;
        }
        return events.stream().filter(event -> !event.success()).count() > 1 ? CRITICAL : ERRORED;
    }
}
