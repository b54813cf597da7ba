package dev.slipway.configuration.plugins;

import java.util.Optional;

/** {@code provider::NAME::FUNCTION}, in which the name is the module's own for the provider. */
public record FunctionName(String provider, String function) {
    public static Optional<FunctionName> parse(String name) {
        String[] parts = name.split("::", -1);
        return parts.length == 3 && parts[0].equals("provider")
                ? Optional.of(new FunctionName(parts[1], parts[2]))
                : Optional.empty();
    }
}
