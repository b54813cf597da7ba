package dev.slipway.configuration.address;

import java.util.Comparator;

/** {@code module.a.type.name}: a resource or data block, with all its instances in every instance of its module. */
public record ResourceAddress(ModulePath module, Mode mode, String type, String name)
        implements Address, Comparable<ResourceAddress> {
    private static final Comparator<ResourceAddress> ORDER = Comparator.comparing(
                    (ResourceAddress address) -> address.module.toString())
            .thenComparing(ResourceAddress::mode)
            .thenComparing(ResourceAddress::type)
            .thenComparing(ResourceAddress::name);

    /** A managed resource of the root module. */
    public ResourceAddress(String type, String name) {
        this(ModulePath.ROOT, Mode.MANAGED, type, name);
    }

    /** Throws {@link IllegalArgumentException} for any other text, one with an instance's key included. */
    public static ResourceAddress parse(String text) {
        InstanceAddress address = InstanceAddress.parse(text);
        if (!address.toString().equals(address.resource().toString())) {
            throw new IllegalArgumentException(text + " names one instance, not a whole resource");
        }
        return address.resource();
    }

    /** An instance of a resource of the root module. */
    public InstanceAddress instance(InstanceKey key) {
        return instance(ModuleInstance.ROOT, key);
    }

    public InstanceAddress instance(ModuleInstance in, InstanceKey key) {
        return new InstanceAddress(in, mode, type, name, key);
    }

    @Override
    public int compareTo(ResourceAddress other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return module.prefix() + mode.prefix() + type + "." + name;
    }
}
