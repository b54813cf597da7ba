package dev.slipway.contracts.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request to change some objects of a stack's state. With {@code dryRun}, it only says what would change. */
public sealed interface StateRequest {
    boolean dryRun();

    /** Forgets the instances that some addresses of modules, resources or instances stand for. */
    record Remove(@Nullable List<String> addresses, boolean dryRun) implements StateRequest {}

    /** Gives a module, a resource or an instance another address. */
    record Move(@Nullable String from, @Nullable String to, boolean dryRun) implements StateRequest {}

    /** Sets or clears the taint of one instance. */
    record Taint(@Nullable String address, boolean allowMissing, boolean dryRun) implements StateRequest {}
}
