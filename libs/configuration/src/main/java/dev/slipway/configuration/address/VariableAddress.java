package dev.slipway.configuration.address;

/** {@code var.name} */
public record VariableAddress(ModulePath module, String name) implements Address {
    @Override
    public String toString() {
        return module.prefix() + "var." + name;
    }
}
