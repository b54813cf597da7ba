package dev.slipway.standalone.home;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.standalone.machine.Passwords;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;

/** The files of one local server. */
public record Home(Path directory) {
    /** The home that the environment names, created with mode 0700 if it is missing. */
    public static Home open(Map<String, String> environment) throws IOException {
        String named = environment.getOrDefault("SLIPWAY_HOME", "");
        Path directory = named.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local/share/slipway")
                : Path.of(named);
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new StartException("SLIPWAY_HOME must be a directory, and " + directory + " is a file.");
        }
        Home home = new Home(Files.createDirectories(directory).toRealPath());
        home.makePrivate();
        return home;
    }

    private void makePrivate() throws IOException {
        if (Files.getPosixFilePermissions(directory).equals(PrivateFiles.DIRECTORY_MODE)) {
            return;
        }
        // Closing a directory such as /tmp to other users would break the machine.
        if (!Files.exists(tokenFile()) && !Files.exists(secretKeyFile()) && holdsOtherFiles()) {
            throw new StartException(directory + " holds other files and is open to other users, but a home must have"
                    + " mode 0700. Set SLIPWAY_HOME to a directory of its own.");
        }
        Files.setPosixFilePermissions(directory, PrivateFiles.DIRECTORY_MODE);
    }

    private boolean holdsOtherFiles() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .anyMatch(name -> !name.startsWith("server.") && !name.equals("lost+found"));
        }
    }

    public Path log() {
        return directory.resolve("server.log");
    }

    public Path postgres() {
        return directory.resolve("postgresql");
    }

    /** A database that a restore has not finished. */
    public Path restoring() {
        return directory.resolve("server.restoring");
    }

    /** What no start needs from the one before. */
    public Path scratch() {
        return directory.resolve("server.scratch");
    }

    /** The running server's Kafka and PostgreSQL addresses and passwords, under the services' names for them. */
    public Path connections() {
        return directory.resolve("connections.properties");
    }

    public String adminToken() throws IOException {
        if (!Files.exists(tokenFile()) || Files.readString(tokenFile()).isBlank()) {
            PrivateFiles.write(tokenFile(), Passwords.generate());
        }
        return Files.readString(tokenFile()).strip();
    }

    /** The key in Base64. Only a home without a database gets a new one, since no other key opens its data. */
    public String secretKey() throws IOException {
        Path file = secretKeyFile();
        if (!Files.exists(file)) {
            if (Files.exists(postgres())) {
                throw new StartException("The secret key " + file + " is missing, and the database cannot be read"
                        + " without it. Restore the file, or move " + postgres() + " away to start with no data.");
            }
            PrivateFiles.write(file, Base64.getEncoder().encodeToString(Sealer.randomBytes(Sealer.KEY_BYTES)));
        }
        String key = Files.readString(file).strip();
        if (!key.matches("[A-Za-z0-9+/]{43}=")) {
            throw new StartException(
                    "The secret key " + file + " is damaged: it must hold 32 bytes in Base64. Restore the file.");
        }
        return key;
    }

    private Path tokenFile() {
        return directory.resolve("token");
    }

    private Path secretKeyFile() {
        return directory.resolve("secret-key");
    }
}
