package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A provider's plan for one instance.
 *
 * @param refreshed the instance as it is now; absent if it does not exist
 * @param planned its attributes after the change, some of them unknown; absent if it was only refreshed
 * @param requiresReplace the attributes that cannot be changed in place
 */
public record InstancePlan(
        @Nullable ResourceObject refreshed, @Nullable String planned, List<String> requiresReplace) {}
