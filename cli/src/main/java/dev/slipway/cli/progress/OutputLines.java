package dev.slipway.cli.progress;

import java.util.ArrayList;
import java.util.List;

/** Makes whole lines of one step's output, which comes in pieces that are cut anywhere. */
public final class OutputLines {
    private static final int LONGEST_LINE = 64 << 10;

    private final StringBuilder unfinished = new StringBuilder();

    /** The lines that this piece completes, without their newlines. An endless line is broken up. */
    public List<String> add(String piece) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < piece.length(); i++) {
            char character = piece.charAt(i);
            if (character == '\n') {
                lines.add(take());
                continue;
            }
            if (unfinished.length() >= LONGEST_LINE && !Character.isLowSurrogate(character)) {
                lines.add(take());
            }
            unfinished.append(character);
        }
        return lines;
    }

    /** The last line, if it had no newline. */
    public List<String> finish() {
        return unfinished.isEmpty() ? List.of() : List.of(take());
    }

    String unfinished() {
        return unfinished.toString();
    }

    private String take() {
        String line = unfinished.toString();
        unfinished.setLength(0);
        return line;
    }
}
