package dev.slipway.planner.plan;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.contracts.api.Cause;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says why the configuration has no instance for a stored object, in Terraform's words. */
final class Absences {
    private static final String ABSENT = " is not in configuration";

    private final Evaluation evaluation;
    private final Map<ModulePath, Optional<Set<ModuleInstance>>> modules = new HashMap<>();

    Absences(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    static Change.Notes ofBlock(InstanceAddress address, @Nullable String movedFrom) {
        return Change.Notes.of(
                Cause.BLOCK_GONE,
                movedFrom == null
                        ? address.type() + "." + address.name() + ABSENT
                        : movedFrom + " was moved to " + address + ", which" + ABSENT);
    }

    Change.Notes ofKey(InstanceAddress address, Resource block) {
        boolean moduleGone = modules.computeIfAbsent(address.module().path(), evaluation::moduleInstances)
                .filter(instances -> !instances.contains(address.module()))
                .isPresent();
        return Change.Notes.of(
                Cause.KEY_GONE, moduleGone ? address.module() + ABSENT : reason(address.key(), block.repetition()));
    }

    private static String reason(InstanceKey key, Repetition repetition) {
        return switch (key) {
            case InstanceKey.None none -> "resource uses count or for_each";
            case InstanceKey.Index index ->
                repetition instanceof Repetition.Count
                        ? "index " + index + " is out of range for count"
                        : "resource does not use count";
            case InstanceKey.Name name ->
                repetition instanceof Repetition.ForEach
                        ? "key " + name + " is not in for_each map"
                        : "resource does not use for_each";
        };
    }
}
