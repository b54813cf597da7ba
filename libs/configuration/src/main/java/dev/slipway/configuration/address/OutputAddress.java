package dev.slipway.configuration.address;

/** {@code output.name} */
public record OutputAddress(ModulePath module, String name) implements Address {
    @Override
    public String toString() {
        return module.prefix() + "output." + name;
    }
}
