package dev.slipway.planner.engine;

import dev.slipway.configuration.blocks.Lifecycle;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Value;

/** Puts a resource's {@code ignore_changes} into the form that an executor takes. */
public final class Ignored {
    private Ignored() {}

    public static IgnoredChanges of(Resource resource) {
        Lifecycle lifecycle = resource.lifecycle();
        return new IgnoredChanges(
                lifecycle.ignoreAll(),
                lifecycle.ignoreChanges().stream()
                        .map(path -> path.stream().map(Ignored::step).toList())
                        .toList());
    }

    private static IgnoredChanges.Step step(Reference.Part part) {
        return switch (part) {
            case Reference.Name(String name) -> IgnoredChanges.Step.attribute(name);
            case Reference.Key(NumberValue index) -> IgnoredChanges.Step.index(index.asInt());
            case Reference.Key(Value key) -> IgnoredChanges.Step.key(key.asString());
        };
    }
}
