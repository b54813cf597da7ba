package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.OutputView;
import java.util.List;
import java.util.Map;

/** What a stack consists of, and what it may consist of besides. */
public record StackState(
        String lineage,
        long serial,
        List<StoredResource> resources,
        Map<String, OutputView> outputs,
        List<OpenIntent> intents) {
    public StackState(String lineage, long serial, List<StoredResource> resources, Map<String, OutputView> outputs) {
        this(lineage, serial, resources, outputs, List.of());
    }
}
