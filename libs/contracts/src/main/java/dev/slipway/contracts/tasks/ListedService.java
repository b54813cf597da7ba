package dev.slipway.contracts.tasks;

import java.util.Map;

/** An entry of a task's deprecated {@code services} list, with the options of its {@code service} block. Absent texts are empty. */
public record ListedService(
        String name, String datacenter, String namespace, String filter, Map<String, String> meta) {}
