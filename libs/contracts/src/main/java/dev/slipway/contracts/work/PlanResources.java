package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a provider to refresh and plan some instances of one resource. It changes nothing. */
public record PlanResources(String provider, String type, List<Instance> instances) implements Work {
    /** {@code replace} asks for a new object even if the prior one could be kept. */
    public record Instance(String address, @Nullable ResourceObject prior, String configuration, boolean replace) {}
}
