package dev.slipway.contracts.state;

import dev.slipway.contracts.planning.RunSettings;
import org.jspecify.annotations.Nullable;

/**
 * What a new run of a stack can build on.
 *
 * @param lastApplied the settings of its last apply
 * @param pushed whether a state has ever been pushed to it
 */
public record StackHistory(@Nullable RunSettings lastApplied, boolean pushed) {
    public static final StackHistory NONE = new StackHistory(null, false);

    /** Whether nobody has yet decided what the stack's state starts from. A plan decides nothing. */
    public boolean untouched() {
        return lastApplied == null && !pushed;
    }
}
