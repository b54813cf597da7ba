package dev.slipway.cli.shell;

import java.io.PrintWriter;
import java.util.List;

/**
 * Standard error, with room for status lines that stay below whatever else is written. Any write takes them away first,
 * so no other code has to know that they are there.
 *
 * <p>The cursor rests on an empty row above them, and nothing above it is ever erased. Counting rows back up from below
 * goes wrong when the user presses Enter, the window narrows, or another program such as {@code tee} writes there too.
 */
public final class StatusWriter extends PrintWriter {
    private final Area area;

    public StatusWriter(PrintWriter target) {
        this(new Area(target));
    }

    private StatusWriter(Area area) {
        super(area, true);
        this.area = area;
    }

    /** Replaces the status lines. Each must fit the terminal's width, and together they must fit its height. */
    public void status(List<String> lines) {
        area.show(lines);
    }

    private static final class Area extends java.io.Writer {
        private static final String WRAP_OFF = "\u001b[?7l";
        private static final String WRAP_ON = "\u001b[?7h";
        private static final String ERASE_LINE = "\u001b[2K";
        private static final String ERASE_BELOW = "\u001b[J";

        private final PrintWriter target;
        private List<String> shown = List.of();
        private boolean midLine;

        Area(PrintWriter target) {
            this.target = target;
        }

        synchronized void show(List<String> lines) {
            if (midLine || lines.equals(shown)) {
                return;
            }
            // Without wrapping, a line that is wider than was reckoned still takes exactly one row.
            StringBuilder frame = new StringBuilder(WRAP_OFF).append('\r').append(ERASE_LINE);
            lines.forEach(line -> frame.append("\r\n").append(ERASE_LINE).append(line));
            frame.append(ERASE_BELOW);
            if (!lines.isEmpty()) {
                frame.append("\r\u001b[").append(lines.size()).append('A');
            }
            target.print(frame.append(WRAP_ON));
            target.flush();
            shown = List.copyOf(lines);
        }

        @Override
        public synchronized void write(char[] text, int offset, int length) {
            if (length > 0) {
                show(List.of());
                target.write(text, offset, length);
                midLine = text[offset + length - 1] != '\n';
            }
        }

        @Override
        public synchronized void flush() {
            target.flush();
        }

        @Override
        public void close() {
            flush();
        }
    }
}
