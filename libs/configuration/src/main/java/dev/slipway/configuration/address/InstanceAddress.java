package dev.slipway.configuration.address;

import java.util.Comparator;

/** {@code type.name}, {@code data.type.name[0]} or {@code module.a["key"].type.name}. */
public record InstanceAddress(ModuleInstance module, Mode mode, String type, String name, InstanceKey key)
        implements Comparable<InstanceAddress> {
    private static final Comparator<InstanceAddress> ORDER = Comparator.comparing(InstanceAddress::module)
            .thenComparing(InstanceAddress::mode)
            .thenComparing(InstanceAddress::type)
            .thenComparing(InstanceAddress::name)
            .thenComparing(InstanceAddress::key);

    /** The reverse of {@link #toString}. Throws {@link IllegalArgumentException} for any other text. */
    public static InstanceAddress parse(String text) {
        return Target.parse(text).instance().orElseThrow(() -> Target.malformed(text));
    }

    public ResourceAddress resource() {
        return new ResourceAddress(module.path(), mode, type, name);
    }

    public InstanceAddress withKey(InstanceKey other) {
        return new InstanceAddress(module, mode, type, name, other);
    }

    @Override
    public int compareTo(InstanceAddress other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return module.prefix() + mode.prefix() + type + "." + name + key;
    }
}
