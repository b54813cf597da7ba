package dev.slipway.hcl.json;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What JSON leaves unsaid about a body: which properties are blocks, and how to read the others. */
public interface BodyShape {
    /** A type of block: how many labels it has, and the shape of its body, given those labels. */
    record Nested(int labels, Function<List<String>, BodyShape> body) {}

    /** Empty for an argument, and for a name that has no place in the body. */
    Optional<Nested> block(String name);

    Reading reading(String argument);

    /** How to read a property of an object inside an argument, if not like the rest of that argument. */
    default Optional<Reading> readingOfProperty(String name) {
        return Optional.empty();
    }

    /**
     * Present if the body may hold blocks that {@link #block} does not know. A property is taken for one when it cannot
     * be an argument: it is repeated, or it has a {@code dynamic} block inside.
     */
    default Optional<Nested> unknownBlock() {
        return Optional.empty();
    }
}
