package dev.slipway.contracts.planning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.api.Caller;
import java.util.Map;

/** What a run was asked to do it with. Variables are as the request gave them. */
public record RunSettings(
        String bundle,
        Map<String, JsonNode> variables,
        int parallelism,
        String pool,
        Caller caller,
        Limits limits,
        RunOptions options) {
    /** The bundle of a run that brings no files. */
    public static final String NO_BUNDLE = "";

    /** The gateway's limits on a configuration. They travel with the run, so that every planner evaluates it alike. */
    public record Limits(long fileBytes, int nestingDepth, int instances, int elements) {}

    @Override
    public String toString() {
        return "RunSettings[" + bundle + "]";
    }
}
