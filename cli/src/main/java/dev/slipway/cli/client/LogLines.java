package dev.slipway.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.Predicate;

/** Splits a log at newlines alone, since a carriage return belongs to its line. */
final class LogLines {
    private LogLines() {}

    /** Passes on lines while {@code listener} returns true, and tells whether it took them all. */
    static boolean read(InputStream body, Predicate<String> listener) {
        Reader text = new BufferedReader(new InputStreamReader(body, UTF_8));
        StringBuilder line = new StringBuilder();
        try {
            for (int character = text.read(); character >= 0; character = text.read()) {
                if (character != '\n') {
                    line.append((char) character);
                } else if (listener.test(line.toString())) {
                    line.setLength(0);
                } else {
                    return false;
                }
            }
        } catch (IOException e) {
            // Another attempt would repeat the lines that were passed on.
            throw new CommandException("Lost the server before the end of the log: " + Words.reason(e) + ".", e);
        }
        return line.isEmpty() || listener.test(line.toString());
    }
}
