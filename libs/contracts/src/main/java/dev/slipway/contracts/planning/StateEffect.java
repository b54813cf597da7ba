package dev.slipway.contracts.planning;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** What happens to the batch's object in the transaction that stores the batch's outcome. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "effect")
@JsonSubTypes({
    @JsonSubTypes.Type(value = StateEffect.None.class, name = "none"),
    @JsonSubTypes.Type(value = StateEffect.Create.class, name = "create"),
    @JsonSubTypes.Type(value = StateEffect.Update.class, name = "update"),
    @JsonSubTypes.Type(value = StateEffect.Provision.class, name = "provision"),
    @JsonSubTypes.Type(value = StateEffect.Remove.class, name = "remove")
})
public sealed interface StateEffect {
    record None() implements StateEffect {}

    /**
     * The object in the result enters the state, as tainted if the step did not succeed.
     *
     * @param deposeAs the address that the object which is there until then takes
     */
    record Create(
            ResourceOrigin origin,
            boolean tainted,
            @Nullable String deposeAs) implements StateEffect {}

    /** On success, the object in the result takes the place of its earlier form. */
    record Update(ResourceOrigin origin) implements StateEffect {}

    /** The batch's steps are the open entries of {@code before}. Their progress is stored, and success clears the taint. */
    record Provision(Provisioning before) implements StateEffect {}

    record Remove() implements StateEffect {}
}
