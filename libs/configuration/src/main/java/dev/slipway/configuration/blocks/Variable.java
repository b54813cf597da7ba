package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code variable} block.
 *
 * @param literal whether text from {@code -var} or the environment is the value itself, rather than an expression
 * @param defaultValue converted to the type, and not marked
 */
public record Variable(
        String name,
        Type type,
        boolean literal,
        @Nullable Value defaultValue,
        @Nullable String description,
        boolean sensitive,
        boolean nullable,
        List<Validation> validations,
        SourceRange range) {
    public Variable {
        validations = List.copyOf(validations);
    }

    public boolean isRequired() {
        return defaultValue == null;
    }

    @Override
    public String toString() {
        return "var." + name;
    }

    /** A {@code validation} block, with the local values and resources that it refers to. */
    public record Validation(Argument condition, Argument errorMessage, List<Address> dependencies) {
        public Validation {
            dependencies = List.copyOf(dependencies);
        }
    }
}
