package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code lifecycle} block.
 *
 * @param ignoreChanges each path starts with a name, and a key in it is a string or a whole number
 */
public record Lifecycle(
        boolean createBeforeDestroy,
        boolean preventDestroy,
        boolean ignoreAll,
        List<List<Reference.Part>> ignoreChanges,
        List<TriggerReference> replaceTriggeredBy,
        List<Condition> preconditions,
        List<Condition> postconditions) {
    public static final Lifecycle DEFAULT =
            new Lifecycle(false, false, false, List.of(), List.of(), List.of(), List.of());

    public Lifecycle {
        ignoreChanges = List.copyOf(ignoreChanges);
        replaceTriggeredBy = List.copyOf(replaceTriggeredBy);
        preconditions = List.copyOf(preconditions);
        postconditions = List.copyOf(postconditions);
    }

    /**
     * One entry of {@code replace_triggered_by}.
     *
     * @param key of the instance, if the entry gives one
     * @param path the steps after the instance, of which a name is a literal
     */
    public record TriggerReference(
            ResourceAddress resource, @Nullable Argument key, List<Argument> path, SourceRange range) {
        public TriggerReference {
            path = List.copyOf(path);
        }
    }

    public boolean hasConditions() {
        return !preconditions.isEmpty() || !postconditions.isEmpty();
    }
}
