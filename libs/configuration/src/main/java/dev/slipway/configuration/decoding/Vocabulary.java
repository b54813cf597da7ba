package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The names that one kind of block may hold.
 *
 * @param owner completes "... is not expected in", such as {@code a variable block}
 * @param unsupported arguments and blocks that exist, but that this release refuses
 */
record Vocabulary(String owner, Set<String> arguments, Set<String> blocks, Set<String> unsupported) {
    /** Reports every argument and block that is not in this vocabulary. */
    void check(Body body, Problems problems) {
        for (Attribute attribute : body.attributes()) {
            String name = attribute.name();
            if (unsupported.contains(name)) {
                problems.add(Unsupported.feature("The argument \"" + name + "\" in " + owner, attribute.nameRange()));
            } else if (!arguments.contains(name)) {
                String advice =
                        blocks.contains(name) ? " Did you mean a block? Remove the equals sign." : suggest(name);
                problems.error(
                        "Unknown argument",
                        "An argument named \"" + name + "\" is not expected in " + owner + "." + advice,
                        attribute.nameRange());
            }
        }
        for (Block block : body.blocks()) {
            String name = block.type();
            if (unsupported.contains(name)) {
                problems.add(Unsupported.feature("The \"" + name + "\" block in " + owner, block.typeRange()));
            } else if (!blocks.contains(name)) {
                String advice =
                        arguments.contains(name) ? " Did you mean an argument? Add an equals sign." : suggest(name);
                problems.error(
                        "Unknown block",
                        "A block of type \"" + name + "\" is not expected in " + owner + "." + advice,
                        block.typeRange());
            }
        }
    }

    /** Whether a name that the body lacks is probably there with a typing slip, which is reported already. */
    boolean isMisspelt(String name, Body body) {
        return body.attributes().stream()
                .map(Attribute::name)
                .anyMatch(given -> !arguments.contains(given)
                        && Suggestions.closest(given, List.of(name)).isPresent());
    }

    /** The argument, or nothing and a diagnostic. */
    Optional<Attribute> require(String name, Block block, Problems problems) {
        Optional<Attribute> attribute = block.body().attribute(name);
        if (attribute.isEmpty() && !isMisspelt(name, block.body())) {
            problems.error(
                    "Missing argument \"" + name + "\"",
                    "The argument \"" + name + "\" is required in " + owner + ".",
                    block.headerRange());
        }
        return attribute;
    }

    private String suggest(String name) {
        return Suggestions.didYouMean(
                name,
                Stream.of(arguments, blocks, unsupported).flatMap(Set::stream).toList());
    }
}
