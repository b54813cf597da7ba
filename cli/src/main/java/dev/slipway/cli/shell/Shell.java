package dev.slipway.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Everything that a command takes from the process that runs it. Results go to {@code out}, all else to {@code err}. */
public record Shell(
        Map<String, String> environment,
        Path directory,
        BufferedReader in,
        PrintWriter out,
        StatusWriter err,
        Terminal terminal,
        Signals signals) {

    /** The shell of this process. */
    public static Shell system() {
        Signals signals = new ProcessSignals();
        return new Shell(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                new PrintWriter(System.out, true, UTF_8),
                new StatusWriter(new PrintWriter(System.err, false, UTF_8)),
                new ProcessTerminal(signals),
                signals);
    }

    /** An environment variable. An empty one counts as unset, since CI systems pass absent settings that way. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public Path home() {
        return directory.resolve(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    /** Whether the stream is a terminal that understands escape sequences. */
    public boolean capable(Terminal.Channel channel) {
        return !variable("TERM").equals(Optional.of("dumb")) && terminal.attached(channel);
    }

    /** Whether this is a CI job. Some systems give a job a terminal, though no one watches it or types. */
    public boolean inCi() {
        return variable("CI").filter(value -> !value.matches("(?i)0|false")).isPresent();
    }

    /** Whether a person can see a question and answer it. */
    public boolean attended() {
        return !inCi() && terminal.attached(Terminal.Channel.INPUT) && terminal.attached(Terminal.Channel.ERROR);
    }

    /** The next line of input, or nothing at its end. */
    public Optional<String> readLine() {
        try {
            return Optional.ofNullable(in.readLine());
        } catch (IOException closed) {
            return Optional.empty();
        }
    }

    /** Prints a result that already ends in a newline, or must not. */
    public void print(String result) {
        out.print(result);
        out.flush();
    }
}
