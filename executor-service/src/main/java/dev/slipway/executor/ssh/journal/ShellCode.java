package dev.slipway.executor.ssh.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that a host's shell is given when it starts. Nothing is installed on the host. */
final class ShellCode {
    private static final String FUNCTIONS = String.join(
            "\n",
            "sw_wrapper=" + ShellText.quote(load("markers.sh", "terminal.sh")),
            load("session.sh"),
            "eval \"$sw_wrapper\"",
            "sw_wrapper=$sw_wrapper" + ShellText.quote("\n" + load("host.sh", "askpass.sh", "pty.sh", "wrapper.sh")),
            load("stop.sh", "sudo.sh", "logind.sh", "upload.sh"));

    private ShellCode() {}

    static String forToken(String token) {
        return "sw_token=" + token + "\n" + FUNCTIONS;
    }

    private static String load(String... names) {
        return Stream.of(names).map(ShellCode::read).collect(Collectors.joining("\n"));
    }

    private static String read(String name) {
        try (InputStream in = requireNonNull(ShellCode.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
