package dev.slipway.hcl.value;

import dev.slipway.hcl.diagnostic.Diagnostic;
import java.util.Locale;

/**
 * Bounds on what an expression may build or do, so that a mistake is refused before it exhausts the server.
 *
 * @param maxElements elements in one collection; counting nested ones, a value may have four times as many
 * @param maxStringLength characters in one string; all the strings of a value may have eight times as many
 * @param maxDepth levels of collections in one value
 * @param maxSteps the work of one expression, as {@link Steps} counts it
 */
public record Limits(int maxElements, int maxStringLength, int maxDepth, long maxSteps) {
    public static final Limits DEFAULT = new Limits(1_000_000, 32 * 1024 * 1024, 200, 20_000_000);

    private static final long NESTED_ELEMENTS_FACTOR = 4;
    private static final long TOTAL_TEXT_FACTOR = 8;

    public Limits withMaxElements(int elements) {
        return new Limits(elements, maxStringLength, maxDepth, maxSteps);
    }

    public Limits withMaxStringLength(int length) {
        return new Limits(maxElements, length, maxDepth, maxSteps);
    }

    public void checkElements(long count) {
        require(count, maxElements, "elements in one value");
    }

    public void checkStringLength(long length) {
        require(length, maxStringLength, "characters in one string");
    }

    public void checkDepth(int depth) {
        require(depth, maxDepth, "nesting depth");
    }

    public void checkSteps(long steps) {
        require(steps, maxSteps, "steps in one expression");
    }

    /** Checks the totals of a value that is still being built. */
    public void checkTotals(long nestedSize, long textLength) {
        require(nestedSize, maxElements * NESTED_ELEMENTS_FACTOR, "elements in one value, counting nested ones,");
        require(textLength, maxStringLength * TOTAL_TEXT_FACTOR, "characters in one value");
    }

    /** Returns the value if it is within the limits. Takes constant time. */
    public Value check(Value value) {
        switch (value) {
            case StringValue string -> checkStringLength(string.value().length());
            case SequenceValue sequence -> checkElements(sequence.elements().size());
            case MappingValue mapping -> checkElements(mapping.attributes().size());
            default -> {}
        }
        checkDepth(value.depth());
        checkTotals(value.nestedSize(), value.textLength());
        return value;
    }

    private static void require(long actual, long limit, String name) {
        if (actual > limit) {
            throw new LimitException(Diagnostic.error(
                    "Limit exceeded", String.format(Locale.ROOT, "The limit on %s is %,d.", name, limit)));
        }
    }
}
