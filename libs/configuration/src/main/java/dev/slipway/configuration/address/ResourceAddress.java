package dev.slipway.configuration.address;

import java.util.Comparator;

/** {@code type.name}: a resource block, with all its instances. */
public record ResourceAddress(String type, String name) implements Address, Comparable<ResourceAddress> {
    private static final Comparator<ResourceAddress> ORDER =
            Comparator.comparing(ResourceAddress::type).thenComparing(ResourceAddress::name);

    /** Throws {@link IllegalArgumentException} for any other text, an instance's key included. */
    public static ResourceAddress parse(String text) {
        InstanceAddress address = InstanceAddress.parse(text);
        if (!(address.key() instanceof InstanceKey.None)) {
            throw new IllegalArgumentException(text + " names one instance, not a whole resource");
        }
        return address.resource();
    }

    public InstanceAddress instance(InstanceKey key) {
        return new InstanceAddress(type, name, key);
    }

    @Override
    public int compareTo(ResourceAddress other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return type + "." + name;
    }
}
