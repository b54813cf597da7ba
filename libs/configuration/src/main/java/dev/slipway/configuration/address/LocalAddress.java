package dev.slipway.configuration.address;

/** {@code local.name} */
public record LocalAddress(String name) implements Address {
    @Override
    public String toString() {
        return "local." + name;
    }
}
