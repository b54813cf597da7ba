package dev.slipway.contracts.planning;

import org.jspecify.annotations.Nullable;

/**
 * A change to the state that needs no provider. The edits of one list happen at once, so objects may swap addresses.
 *
 * @param from the object that gives way, whose pinned host keys pass to the new one; absent for an import
 * @param to absent if the object is forgotten
 * @param settles the batch whose {@link OpenIntent} this closes
 */
public record StateEdit(
        @Nullable String from,
        @Nullable StoredResource to,
        @Nullable String settles) {
    public StateEdit(@Nullable String from, @Nullable StoredResource to) {
        this(from, to, null);
    }
}
