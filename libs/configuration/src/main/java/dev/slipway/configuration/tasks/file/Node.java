package dev.slipway.configuration.tasks.file;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.math.BigDecimal;
import java.util.List;

/** A value in a configuration file, in either syntax. A block is an entry whose value is a body, and so is each of its labels. */
sealed interface Node {
    SourceRange range();

    record Text(String text, SourceRange range) implements Node {}

    record Numeral(BigDecimal number, SourceRange range) implements Node {}

    record Bool(boolean value, SourceRange range) implements Node {}

    /** JSON's null, which sets nothing. */
    record Null(SourceRange range) implements Node {}

    /** A value whose mistake has been reported. */
    record Broken(SourceRange range) implements Node {}

    record Items(List<Node> items, SourceRange range) implements Node {}

    /** Its entries are in order, and a key may repeat. */
    record Body(List<Entry> entries, SourceRange range) implements Node {}

    /** Its range is the key's. */
    record Entry(String key, Node value, SourceRange range) {}
}
