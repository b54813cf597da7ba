package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;

/** Tells where a stretch of the text being parsed stands in its file. The text may be only a string of that file. */
@FunctionalInterface
public interface Places {
    SourceRange range(int start, int end);

    /** For a text that is the whole of its file. */
    static Places inFile(String fileName, String text) {
        return new LineIndex(fileName, text)::range;
    }

    /** For a text that has no place of its own: every part of it is reported at one range. */
    static Places allAt(SourceRange range) {
        return (start, end) -> range;
    }
}
