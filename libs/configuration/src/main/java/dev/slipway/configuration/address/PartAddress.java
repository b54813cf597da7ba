package dev.slipway.configuration.address;

/** A part of a configuration that has a place in the graph, but no name of its own in expressions. */
public record PartAddress(ModulePath module, Kind kind, String name) implements Address {
    /** What the name is the name of. */
    public enum Kind {
        COMPLETION,
        VALIDATION,
        CHECK,
        IMPORT,
        PROVIDER,
        PLUGIN
    }

    @Override
    public String toString() {
        return switch (kind) {
            case COMPLETION -> "all of " + module.prefix() + "module." + name;
            case VALIDATION -> "the validation of " + module.prefix() + "var." + name;
            case CHECK -> module.prefix() + "check." + name;
            case IMPORT -> "the import at " + name;
            case PROVIDER -> module.prefix() + "provider." + name;
            case PLUGIN -> module.prefix() + name;
        };
    }
}
