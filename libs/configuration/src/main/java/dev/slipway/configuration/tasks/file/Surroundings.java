package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.configuration.tasks.Placements;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The directory that a configuration's paths start from, and the environment that gives it defaults. */
record Surroundings(Path directory, Map<String, String> environment) {
    private static final Path HOST_NAME = Path.of("/proc/sys/kernel/hostname");

    /** An empty variable counts as unset. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    Optional<Boolean> flag(String name) {
        return variable(name).flatMap(LooseTypes::bool);
    }

    String home() {
        return variable("HOME").orElseGet(() -> System.getProperty("user.home"));
    }

    String absolute(String path) {
        return Placements.resolve(directory.toString(), path);
    }

    /** The content of a file. A failure is a {@link DiagnosticException} at the place that names the file. */
    String text(String name, @Nullable SourceRange namedAt) {
        long limit = Limits.DEFAULT.fileBytes();
        try {
            Path file = directory.resolve(name);
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not a regular file");
            }
            if (Files.size(file) > limit) {
                throw new IOException("it has more than " + limit + " bytes");
            }
            return TextFiles.decode(name, Files.readAllBytes(file), limit);
        } catch (IOException | InvalidPathException e) {
            throw unreadable(name, e, namedAt);
        }
    }

    static DiagnosticException unreadable(String name, Exception cause, @Nullable SourceRange namedAt) {
        String reason = switch (cause) {
            case NoSuchFileException missing -> "there is no such file or directory";
            case AccessDeniedException denied -> "permission is denied";
            default -> cause.getMessage();
        };
        return DiagnosticException.error("Cannot read " + name, "The reason: " + reason + ".", namedAt);
    }

    /** The kernel's own answer comes first, since Java's waits for a name server. */
    static String hostName() {
        try {
            return Files.exists(HOST_NAME)
                    ? Files.readString(HOST_NAME).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            throw DiagnosticException.error("Unknown host name", "Set id, which has no default without one.", null);
        }
    }

    @Override
    public String toString() {
        return directory.toString();
    }
}
