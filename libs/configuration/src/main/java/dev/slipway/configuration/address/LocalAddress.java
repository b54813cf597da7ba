package dev.slipway.configuration.address;

/** {@code local.name} */
public record LocalAddress(ModulePath module, String name) implements Address {
    @Override
    public String toString() {
        return module.prefix() + "local." + name;
    }
}
