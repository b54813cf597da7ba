package dev.slipway.configuration.refactoring;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An address, or the start of one, in which a step without a key stands for any instance. */
record Place(List<Step> steps) {
    private static final String MODULE = "module";

    /** A module call, whose {@code mode} is null, or a resource. */
    record Step(
            @Nullable Mode mode,
            String type,
            String name,
            @Nullable InstanceKey key) {
        Step withKey(@Nullable InstanceKey other) {
            return new Step(mode, type, name, other);
        }

        @Override
        public String toString() {
            return (mode == Mode.DATA ? "data." : "") + type + "." + name + (key == null ? "" : key);
        }
    }

    Place {
        steps = List.copyOf(steps);
    }

    static Place of(InstanceAddress address) {
        return of(
                ModulePath.ROOT,
                new Target(
                        address.module(),
                        new Target.Member(address.mode(), address.type(), address.name(), address.key())));
    }

    /** A target as a block in this module names it, for every instance of that module. */
    static Place of(ModulePath declaredIn, Target target) {
        List<Step> steps = new ArrayList<>();
        declaredIn.calls().forEach(call -> steps.add(new Step(null, MODULE, call, null)));
        target.module().steps().forEach(step -> steps.add(new Step(null, MODULE, step.call(), step.key())));
        Target.Member member = target.resource();
        if (member != null) {
            steps.add(new Step(member.mode(), member.type(), member.name(), member.key()));
        }
        return new Place(steps);
    }

    Step last() {
        return steps.getLast();
    }

    /** With the last step standing for all of its instances. */
    Place whole() {
        List<Step> changed = new ArrayList<>(steps);
        changed.set(steps.size() - 1, last().withKey(null));
        return new Place(changed);
    }

    /** The first steps, each standing for all of its instances. */
    Place withoutKeys(int length) {
        return new Place(
                steps.stream().limit(length).map(step -> step.withKey(null)).toList());
    }

    /** The first steps as a block would name them in the module at this depth, which stands for all its instances. */
    Place asDeclaredAt(int depth, int length) {
        return new Place(IntStream.range(0, length)
                .mapToObj(index -> index < depth ? steps.get(index).withKey(null) : steps.get(index))
                .toList());
    }

    /** The resource block that it names, unless it names a module. */
    Optional<ResourceAddress> resource() {
        Step last = last();
        ModulePath module = new ModulePath(
                steps.stream().limit(steps.size() - 1L).map(Step::name).toList());
        return Optional.ofNullable(last.mode())
                .map(mode -> new ResourceAddress(module, mode, last.type(), last.name()));
    }

    /** Only for a place that ends in a resource, and has every key. */
    InstanceAddress instance() {
        ModuleInstance module = new ModuleInstance(steps.stream()
                .limit(steps.size() - 1L)
                .map(step -> new ModuleInstance.Step(step.name(), requireNonNull(step.key())))
                .toList());
        return resource().orElseThrow().instance(module, requireNonNull(last().key()));
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining("."));
    }
}
