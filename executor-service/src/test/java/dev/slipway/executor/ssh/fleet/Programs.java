package dev.slipway.executor.ssh.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs the machine's programs for a test, and waits on conditions. */
public final class Programs {
    private static final Duration LIMIT = Duration.ofMinutes(2);

    private Programs() {}

    /** Returns what the program printed, and fails unless it succeeds. */
    public static String run(Object... words) {
        List<String> command = Stream.of(words).map(String::valueOf).toList();
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Looks in the system's directories too, which an ordinary user's PATH leaves out. */
    public static Optional<Path> find(String name) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin:/usr/local/sbin:/sbin").split(":"))
                .map(directory -> Path.of(directory, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Writes a key with no passphrase, and its public half beside it as {@code .pub}. */
    public static Path newKey(Path file, String type) {
        run("ssh-keygen", "-q", "-t", type, "-N", "", "-C", "", "-f", file);
        return file;
    }

    public static String publicKeyOf(Path privateKey) {
        return read(Path.of(privateKey + ".pub")).strip();
    }

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies a resource of this package, which may be in a jar. */
    static Path copyResource(String name, Path file) {
        try (InputStream content = Programs.class.getResourceAsStream(name)) {
            Files.copy(content, file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void waitUntil(String what, BooleanSupplier condition) {
        Instant end = Instant.now().plus(LIMIT);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(end)) {
                throw new IllegalStateException("Gave up waiting until " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }
}
