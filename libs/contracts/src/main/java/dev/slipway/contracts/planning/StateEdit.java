package dev.slipway.contracts.planning;

import org.jspecify.annotations.Nullable;

/**
 * A change to the state that needs no provider. The edits of one list happen at once, so objects may swap addresses.
 *
 * @param from the object that gives way, whose pinned host keys pass to the new one; absent for an import
 * @param to absent if the object is forgotten
 */
public record StateEdit(@Nullable String from, @Nullable StoredResource to) {}
