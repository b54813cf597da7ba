package dev.slipway.configuration.address;

/** {@code output.name} */
public record OutputAddress(String name) implements Address {
    @Override
    public String toString() {
        return "output." + name;
    }
}
