package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Position;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the line and column of an offset, in logarithmic time however long the lines are. */
final class LineIndex {
    private final String file;
    private final int[] newlines;
    private final int[] lowSurrogates;

    LineIndex(String file, String text) {
        IntStream.Builder newlineOffsets = IntStream.builder();
        IntStream.Builder surrogateOffsets = IntStream.builder();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '\n') {
                newlineOffsets.add(i);
            } else if (Character.isLowSurrogate(text.charAt(i))) {
                surrogateOffsets.add(i);
            }
        }
        this.file = file;
        this.newlines = newlineOffsets.build().toArray();
        this.lowSurrogates = surrogateOffsets.build().toArray();
    }

    SourceRange range(int start, int end) {
        return new SourceRange(file, position(start), position(end));
    }

    private Position position(int offset) {
        int linesBefore = countBelow(newlines, offset);
        int lineStart = linesBefore == 0 ? 0 : newlines[linesBefore - 1] + 1;
        int pairs = countBelow(lowSurrogates, offset) - countBelow(lowSurrogates, lineStart);
        return new Position(linesBefore + 1, offset - lineStart - pairs + 1, offset);
    }

    private static int countBelow(int[] sorted, int limit) {
        int found = Arrays.binarySearch(sorted, limit);
        return found >= 0 ? found : -found - 1;
    }
}
