package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;

/** Something that the first version of HCL allowed. Each applies only where the text would otherwise be an error. */
public enum Liberty {
    /** A line break between a name and its brace, label, equals sign or value. */
    LINE_BREAK,
    /** Several items on one line, or an item on the line of a brace. */
    SHARED_LINE,
    /** A comma between the items of a body, or one too many in a list or an object. */
    COMMA,
    /** The name of an argument or a block, in quotes or with dots. */
    NAME,
    /** {@code key { ... }} inside an object. */
    BLOCK_IN_OBJECT,
    /** {@code 0x1F}, {@code .5} and {@code 1.} */
    NUMBER,
    /** Go's escapes, such as {@code \033}, and a line break in a string inside an interpolation. */
    STRING,
    /** Backslashes before the quotes of a string inside an interpolation. */
    ESCAPED_QUOTE,
    /** {@code list.0.1} */
    CHAINED_INDEX,
    /** An argument that is set again. See {@link RepeatedArguments}. */
    REPEATED_ARGUMENT,
    /** An object's key with dots, or the key {@code for}, without quotes. */
    BARE_KEY,
    /** A percent sign and a brace that start no directive. */
    PERCENT_BRACE;

    /** The first place in a file that took a liberty, and how many did in all. */
    public record Use(Liberty liberty, SourceRange first, int places) {}
}
