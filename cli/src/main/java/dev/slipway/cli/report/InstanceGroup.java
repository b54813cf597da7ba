package dev.slipway.cli.report;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.PlanView.AttributeChange;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Instances of one resource that a plan treats alike: the same action on the same attributes, and the same provisioners.
 * They may differ in hosts and in short values, which fit on a line for each instance, so folding them hides nothing.
 */
record InstanceGroup(String resource, List<ResourceChange> instances) {
    private static final int LONGEST_LISTED_VALUE = 60;

    private record Likeness(
            String resource,
            ChangeAction action,
            @Nullable String reason,
            List<AttributeChange> attributes,
            List<PlanView.PlannedProvisioner> provisioners) {}

    static List<InstanceGroup> fold(List<ResourceChange> changes) {
        Map<Likeness, List<ResourceChange>> groups = new LinkedHashMap<>();
        for (ResourceChange change : changes) {
            groups.computeIfAbsent(likeness(change), likeness -> new ArrayList<>())
                    .add(change);
        }
        return groups.entrySet().stream()
                .map(group -> new InstanceGroup(group.getKey().resource(), group.getValue()))
                .toList();
    }

    ResourceChange first() {
        return instances.getFirst();
    }

    /** Whether any two instances differ in a property. */
    boolean differ(Function<ResourceChange, Object> property) {
        Object first = property.apply(first());
        return instances.stream().anyMatch(instance -> !property.apply(instance).equals(first));
    }

    private static Likeness likeness(ResourceChange change) {
        int key = change.address().indexOf(change.type() + "." + change.name() + "[");
        String resource =
                key < 0 ? change.address() : change.address().substring(0, key) + change.type() + "." + change.name();
        return new Likeness(
                resource,
                change.action(),
                change.reason(),
                change.attributes().stream().map(InstanceGroup::outline).toList(),
                change.provisioners().stream()
                        .map(step -> new PlanView.PlannedProvisioner(
                                step.type(), null, step.file(), step.line(), step.destroy(), step.skipped()))
                        .toList());
    }

    private static AttributeChange outline(AttributeChange attribute) {
        boolean same = Objects.equals(attribute.before(), attribute.after());
        return new AttributeChange(
                attribute.name(),
                outline(attribute.before(), "before"),
                outline(attribute.after(), same ? "before" : "after"),
                attribute.forcesReplacement());
    }

    private static @Nullable String outline(@Nullable String value, String standIn) {
        return value == null || value.length() > LONGEST_LISTED_VALUE || value.contains("\n") ? value : standIn;
    }
}
