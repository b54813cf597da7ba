package dev.slipway.configuration.blocks;

/** How many instances a resource or a module has. */
public sealed interface Repetition {
    /** Exactly one, with no key. */
    record Single() implements Repetition {}

    /** {@code count = ...} */
    record Count(Argument argument) implements Repetition {}

    /** {@code for_each = ...} */
    record ForEach(Argument argument) implements Repetition {}
}
