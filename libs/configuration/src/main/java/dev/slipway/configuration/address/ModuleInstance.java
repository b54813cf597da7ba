package dev.slipway.configuration.address;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code module.a[0].module.b}: one instance of a module. The root has no steps, and its text is empty. */
public record ModuleInstance(List<Step> steps) implements Comparable<ModuleInstance> {
    public static final ModuleInstance ROOT = new ModuleInstance(List.of());

    private static final Comparator<Step> ORDER =
            Comparator.comparing(Step::call).thenComparing(Step::key);

    /** One instance of one module block. */
    public record Step(String call, InstanceKey key) {
        @Override
        public String toString() {
            return "module." + call + key;
        }
    }

    public ModuleInstance {
        steps = List.copyOf(steps);
    }

    public boolean isRoot() {
        return steps.isEmpty();
    }

    public ModulePath path() {
        return isRoot()
                ? ModulePath.ROOT
                : new ModulePath(steps.stream().map(Step::call).toList());
    }

    public ModuleInstance child(String call, InstanceKey key) {
        return new ModuleInstance(
                Stream.concat(steps.stream(), Stream.of(new Step(call, key))).toList());
    }

    /** The instance that this one is in, at a depth of which the root's is 0. */
    public ModuleInstance ancestor(int depth) {
        return new ModuleInstance(steps.subList(0, depth));
    }

    /** What the address of something in this instance starts with. */
    public String prefix() {
        return isRoot() ? "" : this + ".";
    }

    @Override
    public int compareTo(ModuleInstance other) {
        for (int depth = 0; depth < Math.min(steps.size(), other.steps.size()); depth++) {
            int order = ORDER.compare(steps.get(depth), other.steps.get(depth));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(steps.size(), other.steps.size());
    }

    @Override
    public String toString() {
        return steps.stream().map(Step::toString).collect(Collectors.joining("."));
    }
}
