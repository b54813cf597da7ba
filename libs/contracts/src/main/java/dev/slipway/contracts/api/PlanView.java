package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan as people read it: only what changes, with values as display text and sensitive ones masked.
 *
 * @param drift what has changed outside since the state was stored, each as an update or a delete
 * @param text for a task of the Terraform driver, the program's own plan, which stands in for the lists
 */
public record PlanView(
        ChangeCounts changes,
        List<ResourceChange> resources,
        List<ResourceChange> drift,
        List<OutputChange> outputs,
        List<Problem> warnings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String text) {
    public PlanView(
            ChangeCounts changes,
            List<ResourceChange> resources,
            List<ResourceChange> drift,
            List<OutputChange> outputs,
            List<Problem> warnings) {
        this(changes, resources, drift, outputs, warnings, null);
    }
    /**
     * One object. Its action is {@code none} if it only moves or is imported.
     *
     * @param deposed the key of an object that {@code create_before_destroy} left behind
     * @param reason the {@code cause} in words, which complete "because ..."
     * @param createFirst the replacement is made before the old object is deleted
     * @param provisioners those of the old object's deletion, and then those of the new one's creation
     * @param plugin absent for a built-in provider's object
     */
    public record ResourceChange(
            String address,
            @Nullable String deposed,
            String type,
            String name,
            ChangeAction action,
            @Nullable Cause cause,
            @Nullable String reason,
            boolean createFirst,
            @Nullable String movedFrom,
            @Nullable String importId,
            List<AttributeChange> attributes,
            List<PlannedProvisioner> provisioners,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            PluginUse plugin) {
        public ResourceChange(
                String address,
                @Nullable String deposed,
                String type,
                String name,
                ChangeAction action,
                @Nullable Cause cause,
                @Nullable String reason,
                boolean createFirst,
                @Nullable String movedFrom,
                @Nullable String importId,
                List<AttributeChange> attributes,
                List<PlannedProvisioner> provisioners) {
            this(
                    address,
                    deposed,
                    type,
                    name,
                    action,
                    cause,
                    reason,
                    createFirst,
                    movedFrom,
                    importId,
                    attributes,
                    provisioners,
                    null);
        }
    }

    /**
     * The provider plugin that manages an object.
     *
     * @param reason if the type is built in too, completes "because ..."
     */
    public record PluginUse(
            String source, String version, @Nullable String reason) {}

    /**
     * An absent side is null in the configuration or the state. Equal sides with no {@code diff} mean no change.
     *
     * @param diff the change line by line, unless {@code before -> after} says it all
     */
    public record AttributeChange(
            String name,
            @Nullable String before,
            @Nullable String after,
            boolean forcesReplacement,
            List<DiffLine> diff) {}

    /**
     * A provisioner of one object.
     *
     * @param host absent until it is known, and for {@code local-exec}
     * @param destroy it has {@code when = destroy}
     * @param skipped if it will not run, completes "because ..."
     */
    public record PlannedProvisioner(
            String type,
            @Nullable String host,
            String file,
            int line,
            boolean destroy,
            @Nullable String skipped) {
        /** The type of the step that stops and removes a service. */
        public static final String SERVICE_REMOVAL = "service:remove";
    }

    public record OutputChange(
            String name,
            ChangeAction action,
            @Nullable String before,
            @Nullable String after,
            List<DiffLine> diff) {}
}
