package dev.slipway.executor.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.localexec.RunningCommand;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** What one command has printed, not yet masked. Past a limit it keeps the last lines, which have the errors and totals. */
final class Transcript implements RunningCommand.Sink {
    static final int LIMIT = 4 << 20;

    private final Consumer<String> listener;
    private final Deque<String> lines = new ArrayDeque<>();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private long size;
    private long dropped;

    /** The listener hears of each line. */
    Transcript(Consumer<String> listener) {
        this.listener = listener;
    }

    @Override
    public synchronized void accept(byte[] bytes, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            if (bytes[i] == '\n') {
                endLine();
            } else if (line.size() < LIMIT) {
                line.write(bytes[i]);
            }
        }
    }

    /** Call it once the command has ended. */
    synchronized String text() {
        if (line.size() > 0) {
            endLine();
        }
        return (dropped == 0 ? "" : "[" + dropped + " lines of output left out]\n") + String.join("\n", lines) + "\n";
    }

    private void endLine() {
        // Part of a line could end in half of a secret, which would not be masked.
        String text = line.size() < LIMIT ? line.toString(UTF_8) : "[a long line left out]";
        line.reset();
        listener.accept(text);
        lines.addLast(text);
        size += text.length() + 1;
        while (size > LIMIT) {
            size -= lines.removeFirst().length() + 1;
            dropped++;
        }
    }
}
