package dev.slipway.configuration.address;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code module.a.module.b}: a module block, with all its instances. The root has no calls, and its text is empty. */
public record ModulePath(List<String> calls) {
    public static final ModulePath ROOT = new ModulePath(List.of());

    public ModulePath {
        calls = List.copyOf(calls);
    }

    public boolean isRoot() {
        return calls.isEmpty();
    }

    public ModulePath child(String call) {
        return new ModulePath(Stream.concat(calls.stream(), Stream.of(call)).toList());
    }

    /** Whether the other is this module, or inside it at any depth. */
    public boolean contains(ModulePath other) {
        return other.calls.size() >= calls.size()
                && other.calls.subList(0, calls.size()).equals(calls);
    }

    /** What the address of something in this module starts with. */
    public String prefix() {
        return isRoot() ? "" : this + ".";
    }

    @Override
    public String toString() {
        return calls.stream().map(call -> "module." + call).collect(Collectors.joining("."));
    }
}
