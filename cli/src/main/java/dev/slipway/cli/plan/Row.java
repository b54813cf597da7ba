package dev.slipway.cli.plan;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Style;
import org.jspecify.annotations.Nullable;

/**
 * A line inside a resource's braces, or of an output.
 *
 * @param label names {@code value} in a list of instances. It is absent where the value is not fit for such a list.
 */
record Row(
        int depth,
        Symbol symbol,
        String head,
        String value,
        @Nullable String label,
        boolean forcesReplacement) {
    private static final String LEVEL = "    ";

    static Row text(int depth, Symbol symbol, String text) {
        return new Row(depth, symbol, text, "", null, false);
    }

    /** What instances must share to be folded. */
    Row outline() {
        return label == null ? this : withValue("");
    }

    /** The value as a list of instances gives it, without the comma that follows an element. */
    String listed() {
        return label + " = " + (label != null && label.endsWith("[*]") ? value.replaceFirst(",$", "") : value);
    }

    Row withValue(String other) {
        return new Row(depth, symbol, head, other, label, forcesReplacement);
    }

    String render(Style style) {
        String text = Printable.text(head + value).replace('\n', ' ');
        return (LEVEL.repeat(depth) + symbol.margin(style) + text).stripTrailing()
                + (forcesReplacement ? style.red(" # forces replacement") : "");
    }
}
