package dev.slipway.cli.local;

import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;

/**
 * The local server's directory, as a client sees it. The server locks one byte of {@code server.lock} while it lives
 * and another while it listens. The kernel drops both when it dies, so neither a reused pid nor another program on the
 * port can pass for the server.
 */
record LocalHome(Path directory) {
    private static final long ALIVE = 1;
    private static final long READY = 2;

    static LocalHome of(Map<String, String> environment) {
        String named = environment.getOrDefault("SLIPWAY_HOME", "");
        Path directory = named.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local/share/slipway")
                : Path.of(named);
        return new LocalHome(directory.toAbsolutePath());
    }

    void create() throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new LocalServerException("SLIPWAY_HOME must be a directory, and " + directory + " is a file.");
        }
        Files.createDirectories(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    boolean serverLives() throws IOException {
        return isLocked(ALIVE);
    }

    Optional<ProcessHandle> serverProcess() throws IOException {
        if (!serverLives()) {
            return Optional.empty();
        }
        return read("server.pid").flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    /** Where this home's server listens now. */
    Optional<URI> address() throws IOException {
        return isLocked(READY) ? read("server.address").map(URI::create) : Optional.empty();
    }

    String token() throws IOException {
        return read("token")
                .orElseThrow(() -> new LocalServerException("The token file " + directory.resolve("token")
                        + " is missing. Run `slipway stop`, and the next start makes a new one."));
    }

    FileTime serverStart() throws IOException {
        return Files.getLastModifiedTime(directory.resolve("server.pid"));
    }

    /** Whether a server has started and not stopped in order. */
    boolean hasLeftovers() {
        return Files.exists(directory.resolve("server.pid"))
                || Files.exists(directory.resolve("postgresql/data/postmaster.pid"));
    }

    Path log() {
        return directory.resolve("server.log");
    }

    /** What a background server prints outside its log: the reason that it did not start, or that its JVM died. */
    Path output() {
        return directory.resolve("server.out");
    }

    /** Held by a client while it starts the server. */
    Path launchLock() {
        return directory.resolve("server.launch");
    }

    /** A daemon locks the byte at the number of each port from which it relays to this home's server. */
    Path relayLock() {
        return directory.resolve("relay.lock");
    }

    boolean relaysFrom(int port) throws IOException {
        return isLocked(relayLock(), port);
    }

    Path sandbox() {
        return directory.resolve("demo-hosts");
    }

    private Optional<String> read(String name) throws IOException {
        try {
            return Optional.of(Files.readString(directory.resolve(name)).strip());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private boolean isLocked(long position) throws IOException {
        return isLocked(directory.resolve("server.lock"), position);
    }

    private boolean isLocked(Path file, long position) throws IOException {
        if (!Files.isDirectory(directory)) {
            return false;
        }
        // A JVM refuses to take one lock twice, even a shared one.
        synchronized (LocalHome.class) {
            try (FileChannel channel = FileChannel.open(file, READ)) {
                return channel.tryLock(position, 1, true) == null;
            } catch (NoSuchFileException e) {
                return false;
            } catch (OverlappingFileLockException heldByThisProcess) {
                return true;
            }
        }
    }
}
