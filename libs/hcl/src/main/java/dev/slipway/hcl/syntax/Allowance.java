package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.LimitException;

/** How deep and how large the tree of one file may grow. The strings of a JSON file share their file's. */
public final class Allowance {
    /** A part takes up to 200 bytes of memory but only 2 of text, so the limit on a file's size does not bound it. */
    public static final int MAX_PARTS = 1_500_000;

    private static final String TOO_DEEP = "Nesting too deep";
    private static final String TOO_COMPLEX = "File too complex";

    private final int maxDepth;
    private int parts;

    public Allowance(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** Throws a {@link LimitException} if nothing may open inside something at this depth. */
    public void checkDepth(int depth, Places places, int offset) {
        if (depth >= maxDepth) {
            throw exceeded(TOO_DEEP, "The limit on nesting depth is " + maxDepth + ".", places, offset);
        }
    }

    /** Counts one name, value or step, and throws a {@link LimitException} if that is one too many. */
    public void countPart(Places places, int offset) {
        if (++parts > MAX_PARTS) {
            throw exceeded(
                    TOO_COMPLEX,
                    "The limit is " + MAX_PARTS
                            + " names and values in one file. Split it, or keep data in a file of its"
                            + " own and read that with jsondecode(file(path)).",
                    places,
                    offset);
        }
    }

    static boolean isRefusal(Diagnostic diagnostic) {
        return diagnostic.summary().equals(TOO_DEEP) || diagnostic.summary().equals(TOO_COMPLEX);
    }

    private static LimitException exceeded(String summary, String detail, Places places, int offset) {
        return new LimitException(Diagnostic.error(summary, detail, places.range(Math.max(0, offset - 1), offset)));
    }
}
