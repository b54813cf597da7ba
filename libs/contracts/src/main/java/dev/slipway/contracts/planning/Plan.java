package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.ChangeAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan as the planner applies it: every instance, changed or not, with its values whole. */
public record Plan(List<Instance> instances) {
    /**
     * One resource instance.
     *
     * @param prior how the state has it, at another address if it moves; absent for a create
     * @param origin how the configuration has it; absent for a delete
     * @param planned its attributes afterwards; absent for a delete
     */
    public record Instance(
            String address,
            ChangeAction action,
            @Nullable StoredResource prior,
            @Nullable ResourceOrigin origin,
            @Nullable String planned) {}
}
