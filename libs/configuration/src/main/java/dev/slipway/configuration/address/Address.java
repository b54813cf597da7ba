package dev.slipway.configuration.address;

/** The name of something that can depend on something else. {@code toString()} gives Terraform's form. */
public sealed interface Address
        permits ResourceAddress, LocalAddress, OutputAddress, VariableAddress, CallAddress, PartAddress {
    /** The module whose files declare it. */
    ModulePath module();

    String name();
}
