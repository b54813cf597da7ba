package dev.slipway.hcl.value;

/**
 * What is certain about an unknown besides its type. It lets a plan settle {@code count = x.id != null ? 1 : 0}.
 *
 * @param prefix how a string starts, unless it is null
 * @param bounds those of a number, or of a collection's length, unless it is null
 */
public record Refinement(boolean notNull, String prefix, Bounds bounds) {
    public static final Refinement NONE = new Refinement(false, "", Bounds.NONE);
    public static final Refinement NOT_NULL = new Refinement(true, "", Bounds.NONE);

    private static final int LONGEST_PREFIX = 128;

    /** The ASCII characters with which no accent after them composes. */
    private static final String INERT = "-_:;/\\,.(){}[]|?!~ \t\n@#$%^&*+\"'";

    /** Not null, and within these bounds. */
    public static Refinement within(Bounds bounds) {
        return new Refinement(true, "", bounds);
    }

    /** A string that is {@code start} followed by unknown text, which may put an accent on the last letter. */
    public static Refinement startingWith(CharSequence start) {
        String text = Text.normalize(
                start.subSequence(0, Math.min(start.length(), LONGEST_PREFIX)).toString());
        if (text.isEmpty() || INERT.indexOf(text.charAt(text.length() - 1)) >= 0) {
            return new Refinement(true, text, Bounds.NONE);
        }
        String bare = Text.trimTrailing(text, Refinement::isMark);
        return new Refinement(
                true, bare.isEmpty() ? "" : bare.substring(0, bare.offsetByCodePoints(bare.length(), -1)), Bounds.NONE);
    }

    /** An unknown's own refinement, or the one that a known value would have if it were hidden. */
    public static Refinement of(Value value) {
        return switch (value) {
            case UnknownValue unknown -> unknown.refinement();
            case NullValue absent -> NONE;
            case NumberValue number -> within(Bounds.of(number));
            default -> value.type() instanceof Type.CollectionType ? within(Bounds.ofLength(value)) : NOT_NULL;
        };
    }

    /** What holds of a value that has either this refinement or the other. */
    public Refinement or(Refinement other) {
        return new Refinement(notNull && other.notNull, "", bounds.union(other.bounds));
    }

    /** Whether an unknown with this refinement may turn out to be a known value of its type. */
    public boolean admits(Value value) {
        return switch (value) {
            case NullValue absent -> !notNull;
            case StringValue string -> string.value().startsWith(prefix);
            default -> bounds.overlaps(of(value).bounds);
        };
    }

    /** What still holds of an unknown once it is converted to {@code type}. */
    static Refinement afterConversion(UnknownValue source, Type type) {
        Refinement before = source.refinement();
        if (source.type().equals(type)) {
            return before;
        }
        Bounds length = Bounds.ofLength(source);
        if (Types.isDynamic(source.type())
                && !(type instanceof Type.Primitive || type instanceof Type.CollectionType)) {
            // The type is only a guess from its neighbours, and with "not null" it would fix the number of parts.
            return NONE;
        }
        return new Refinement(
                before.notNull,
                "",
                type instanceof Type.SetType
                        ? length.withoutDuplicates()
                        : type instanceof Type.CollectionType ? length : Bounds.NONE);
    }

    private static boolean isMark(int character) {
        int kind = Character.getType(character);
        return kind == Character.NON_SPACING_MARK || kind == Character.COMBINING_SPACING_MARK;
    }
}
