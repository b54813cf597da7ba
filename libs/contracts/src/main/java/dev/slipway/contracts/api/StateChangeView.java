package dev.slipway.contracts.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change to a stack's state did, or would do.
 *
 * @param serial the state's, afterwards
 * @param warnings what the user should know before the next run
 */
public record StateChangeView(long serial, List<ObjectChange> objects, List<String> warnings) {
    /** One object. It has no {@code from} if it is new to the state, and no {@code to} if it has left it. */
    public record ObjectChange(
            @Nullable String from, @Nullable String to) {}

    public StateChangeView at(long newSerial) {
        return new StateChangeView(newSerial, objects, warnings);
    }
}
