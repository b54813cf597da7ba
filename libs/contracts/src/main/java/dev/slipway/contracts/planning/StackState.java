package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.OutputView;
import java.util.List;
import java.util.Map;

/** What a stack consists of. */
public record StackState(
        String lineage, long serial, List<StoredResource> resources, Map<String, OutputView> outputs) {}
