package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** Why a plan does something that the attributes do not explain. */
public enum Cause implements WireName {
    TAINTED,
    /** {@code -replace} */
    REQUESTED,
    /** {@code replace_triggered_by} */
    TRIGGERED,
    /** The resource's block, or its module, is not in the configuration. */
    BLOCK_GONE,
    /** The block has no instance with this key, or its module has none. */
    KEY_GONE,
    /** A {@code removed} block names it. */
    REMOVED,
    /** It is left over from a replacement that failed. */
    DEPOSED,
    /** Only its services change. */
    SERVICES,
    /** A data source's arguments are not known yet. */
    UNKNOWN_ARGUMENTS,
    /** A data source depends on a resource that has changes pending. */
    PENDING_DEPENDENCY
}
