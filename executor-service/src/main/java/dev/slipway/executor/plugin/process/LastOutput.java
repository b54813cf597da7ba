package dev.slipway.executor.plugin.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.output.Masker;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The end of what a plugin has printed, or the start of its panic. It is shown only when the plugin breaks. */
final class LastOutput {
    private static final int LINES = 30;
    private static final int LONGEST_KEPT = 16 << 10;
    private static final int LONGEST_SHOWN = 500;
    private static final Pattern CHATTER = Pattern.compile("^[\\d/:. TZ+-]*+\\[(TRACE|DEBUG|INFO)]");

    private final Deque<String> lines = new ArrayDeque<>();

    /** Those of all the steps that share the process, since any of them may be shown the output. */
    private final Set<String> secrets = new HashSet<>();

    private boolean panicked;

    /** Cuts one stream into lines. */
    static final class Lines {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();
        private final Consumer<String> reader;

        Lines(Consumer<String> reader) {
            this.reader = reader;
        }

        void accept(byte[] bytes, int length) {
            for (int i = 0; i < length; i++) {
                if (bytes[i] == '\n') {
                    end();
                } else if (line.size() < LONGEST_KEPT) {
                    line.write(bytes[i]);
                }
            }
        }

        /** Half of a secret would not be found, so a line is kept whole or not at all. */
        void end() {
            if (line.size() > 0) {
                reader.accept(line.size() < LONGEST_KEPT ? line.toString(UTF_8) : "(a very long line)");
            }
            line.reset();
        }
    }

    synchronized void hide(Collection<String> texts) {
        secrets.addAll(texts);
    }

    synchronized String mask(String text) {
        return new Masker(List.copyOf(secrets)).mask(text);
    }

    synchronized void add(String line) {
        if (!panicked && (line.startsWith("panic: ") || line.startsWith("fatal error: "))) {
            panicked = true;
            lines.clear();
        }
        if (lines.size() < LINES || !panicked) {
            worthShowing(line).ifPresent(lines::addLast);
        }
        if (lines.size() > LINES) {
            lines.removeFirst();
        }
    }

    /** A sentence to end a message with. */
    synchronized String report() {
        if (lines.isEmpty()) {
            return "It printed nothing.";
        }
        return mask(String.join("\n", lines))
                .lines()
                .map(line -> line.length() > LONGEST_SHOWN ? line.substring(0, LONGEST_SHOWN) + "..." : line)
                .collect(Collectors.joining("\n  ", "Its last output:\n  ", ""));
    }

    /** The SDKs log as JSON, whose other fields hold requests and their credentials. */
    private static Optional<String> worthShowing(String line) {
        if (line.startsWith("{\"@")) {
            try {
                JsonNode entry = Json.read(line, JsonNode.class);
                return Optional.of(entry.path("@message").asText())
                        .filter(any -> !entry.path("@level").asText().matches("trace|debug|info"));
            } catch (UncheckedIOException e) {
                return Optional.empty();
            }
        }
        return Optional.of(line).filter(any -> !CHATTER.matcher(line).find());
    }
}
