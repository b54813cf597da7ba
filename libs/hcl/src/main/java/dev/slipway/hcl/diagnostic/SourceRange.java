package dev.slipway.hcl.diagnostic;

/** The part of a file from {@code start} up to, but not including, {@code end}. */
public record SourceRange(String file, Position start, Position end) {
    /** An empty range at the top of a file, for a problem with the file as a whole. */
    public static SourceRange startOf(String file) {
        Position top = new Position(1, 1, 0);
        return new SourceRange(file, top, top);
    }

    /** From this range's start to the end of {@code last}. */
    public SourceRange to(SourceRange last) {
        return new SourceRange(file, start, last.end);
    }

    public int line() {
        return start.line();
    }

    public int column() {
        return start.column();
    }

    @Override
    public String toString() {
        return file + ":" + line() + ":" + column();
    }
}
