package dev.slipway.contracts.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan as people read it: only what changes, with values as display text and sensitive ones masked. */
public record PlanView(
        ChangeCounts changes, List<ResourceChange> resources, List<OutputChange> outputs, List<Problem> warnings) {

    /** {@code reason} says why it is replaced or deleted, where the attributes do not show that. */
    public record ResourceChange(
            String address,
            String type,
            String name,
            ChangeAction action,
            @Nullable String reason,
            List<AttributeChange> attributes,
            List<PlannedProvisioner> provisioners) {}

    /** An absent side is null in the configuration or the state. Equal sides mean no change. */
    public record AttributeChange(
            String name, @Nullable String before, @Nullable String after, boolean forcesReplacement) {}

    /** {@code host} is absent until it is known. */
    public record PlannedProvisioner(String type, @Nullable String host, String file, int line) {}

    public record OutputChange(
            String name,
            ChangeAction action,
            @Nullable String before,
            @Nullable String after) {}
}
