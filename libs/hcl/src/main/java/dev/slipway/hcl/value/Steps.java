package dev.slipway.hcl.value;

/**
 * What each kind of work counts against {@link Limits#maxSteps}. One step is the evaluation of a name or a literal.
 * The weights keep any expression within the default limit to about a second and to half of a 512 MiB heap.
 */
public final class Steps {
    /** Wording an error and throwing it. */
    public static final int FAILURE = 40;

    /** One round of a loop, leaving aside its body. */
    public static final int ROUND = 3;

    public static final int ARITHMETIC = 4;
    public static final int CALL = 8;

    /** What a call adds if it sets up a digest, a parser or the like. */
    public static final int SETUP = 60;

    /** A collection or a string, leaving aside what is in it. */
    public static final int CONTAINER = 8;

    public static final int ENTRY = 6;

    private static final int ELEMENTS_READ_PER_STEP = 8;
    private static final int CHARACTERS_READ_PER_STEP = 256;
    private static final int CHARACTERS_MADE_PER_STEP = 4;

    private Steps() {}

    /** Going through a value, which is far cheaper than building it. */
    public static long reading(Value value) {
        return value.nestedSize() / ELEMENTS_READ_PER_STEP + value.textLength() / CHARACTERS_READ_PER_STEP;
    }

    /** Building a value, bar its elements, which may have existed before. */
    public static long making(Value value) {
        return switch (value) {
            case StringValue string -> CONTAINER + string.textLength() / CHARACTERS_MADE_PER_STEP;
            case NumberValue number -> Arithmetic.steps(number.value());
            case SetValue set -> CONTAINER + (long) ENTRY * set.elements().size();
            case SequenceValue sequence -> CONTAINER;
            case MappingValue mapping ->
                2 * CONTAINER + (long) ENTRY * mapping.attributes().size();
            default -> 0;
        };
    }
}
