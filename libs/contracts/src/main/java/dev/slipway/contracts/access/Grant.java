package dev.slipway.contracts.access;

import java.util.List;

/**
 * A role, and where it holds.
 *
 * @param stacks {@link Wildcard} patterns; empty for every stack
 * @param pools empty for every pool
 */
public record Grant(Role role, List<String> stacks, List<String> pools) {
    public static Grant everywhere(Role role) {
        return new Grant(role, List.of(), List.of());
    }

    public boolean reachesStack(String stack) {
        return stacks.isEmpty() || stacks.stream().anyMatch(pattern -> Wildcard.matches(pattern, stack));
    }

    public boolean reachesPool(String pool) {
        return pools.isEmpty() || pools.contains(pool);
    }
}
