package dev.slipway.contracts.planning;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What happens to the batch's instance in the transaction that stores the batch's success. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "effect")
@JsonSubTypes({
    @JsonSubTypes.Type(value = StateEffect.None.class, name = "none"),
    @JsonSubTypes.Type(value = StateEffect.Store.class, name = "store"),
    @JsonSubTypes.Type(value = StateEffect.Untaint.class, name = "untaint"),
    @JsonSubTypes.Type(value = StateEffect.Remove.class, name = "remove")
})
public sealed interface StateEffect {
    record None() implements StateEffect {}

    /** The object in the last step's result enters the state. */
    record Store(ResourceOrigin origin, boolean tainted) implements StateEffect {}

    record Untaint() implements StateEffect {}

    record Remove() implements StateEffect {}
}
