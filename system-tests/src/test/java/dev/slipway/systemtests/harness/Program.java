package dev.slipway.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process that a test has started, with its output in files. */
public final class Program implements AutoCloseable {
    /** The developer's own server, variables, agent and proxy are no part of a test. */
    private static final Pattern NOT_INHERITED =
            Pattern.compile("SLIPWAY_(?!POSTGRES_BIN).*|TF_.*|CI|NO_COLOR|SSH_AUTH_SOCK|(?i:.*_proxy)");

    private final List<String> command;
    private final Path out = Files.createTempFile("slipway-test-", ".out");
    private final Path err = Files.createTempFile("slipway-test-", ".err");
    private final Process process;

    public Program(List<String> command, Map<String, String> environment, Path directory) throws IOException {
        this.command = command;
        this.process = builder(command, environment)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    public static Outcome run(List<String> command, Map<String, String> environment, Path directory)
            throws IOException {
        try (Program program = new Program(command, environment, directory)) {
            return program.await();
        }
    }

    public static Outcome run(String... command) throws IOException {
        return run(List.of(command), Map.of(), Build.ROOT);
    }

    static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(NOT_INHERITED.asMatchPredicate());
        // No test may reach a registry.
        builder.environment().put("SLIPWAY_PLUGIN_DOWNLOAD", "false");
        builder.environment().putAll(environment);
        return builder;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    public void awaitPrinted(String text) throws IOException {
        Patience.await(command + " prints " + text)
                .until(() -> !process.isAlive() || printed().contains(text));
        assertThat(printed()).contains(text);
    }

    public String printed() throws IOException {
        return read(out) + read(err);
    }

    /** Ends the program's input, and waits for it to end. */
    public Outcome await() throws IOException {
        process.getOutputStream().close();
        try {
            boolean ended = process.waitFor(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
            assertThat(ended).as("%s ends. It printed:%n%s", command, printed()).isTrue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while " + command + " ran", e);
        }
        return new Outcome(command, process.exitValue(), read(out), read(err));
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
