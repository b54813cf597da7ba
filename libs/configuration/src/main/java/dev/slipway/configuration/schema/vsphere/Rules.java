package dev.slipway.configuration.schema.vsphere;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockSchema;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Builds the conditions that span several arguments. */
final class Rules {
    private Rules() {}

    /** Refuses a block in which the named arguments are known, and {@code broken} holds. The first is blamed. */
    static BlockSchema.Rule refuse(String names, Predicate<Attributes> broken, String detail) {
        List<String> arguments = List.of(names.split(" "));
        return block -> arguments.stream().allMatch(block::isKnown) && broken.test(block)
                ? violation(arguments.getFirst(), detail)
                : Optional.empty();
    }

    /** Refuses the one argument without the other. */
    static BlockSchema.Rule needs(String argument, String other) {
        return refuse(
                argument + " " + other,
                block -> block.has(argument) && !block.has(other),
                argument + " needs " + other + " too.");
    }

    static Optional<ArgumentRules.Violation> violation(String argument, String detail) {
        return Optional.of(new ArgumentRules.Violation(argument, "Invalid " + argument, detail));
    }
}
