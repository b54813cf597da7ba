package dev.slipway.configuration.address;

import java.util.List;

/** {@code module.name}: a module block, which decides what instances its module has. */
public record CallAddress(ModulePath module, String name) implements Address {
    /** The block that calls a module other than the root. */
    public static CallAddress of(ModulePath called) {
        List<String> calls = called.calls();
        return new CallAddress(new ModulePath(calls.subList(0, calls.size() - 1)), calls.getLast());
    }

    public ModulePath called() {
        return module.child(name);
    }

    /** Stands for everything in the called module. */
    public PartAddress completion() {
        return new PartAddress(module, PartAddress.Kind.COMPLETION, name);
    }

    @Override
    public String toString() {
        return module.prefix() + "module." + name;
    }
}
