package dev.slipway.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.slipway.standalone.home.Home;
import dev.slipway.standalone.home.HomeLock;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import dev.slipway.standalone.postgres.Dumps;
import dev.slipway.standalone.postgres.PostgresServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Writes a home's database and keys to one private file. It starts no service, so no run or task moves because of it. */
public final class Backup {
    private Backup() {}

    public static void write(Home home, Map<String, String> environment, Path file)
            throws IOException, InterruptedException {
        if (!Files.exists(home.postgres())) {
            throw new StartException("There is nothing to back up: no server has run in " + home.directory() + ".");
        }
        // A backup without its key could never be read.
        var unused = home.secretKey();
        checkReplaceable(file);
        Optional<HomeLock> free = HomeLock.takeIfFree(home);
        if (free.isEmpty()) {
            pack(home, new Dumps(home.postgres(), environment, runningLogin(home)), file);
            return;
        }
        HomeLock lock = free.get();
        try (lock;
                PostgresServer postgres = new PostgresServer(home.postgres(), environment)) {
            postgres.startUntilExit();
            pack(home, new Dumps(home.postgres(), environment, postgres.serviceSettings()), file);
        }
    }

    private static void checkReplaceable(Path file) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        if (Files.isRegularFile(file)) {
            try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(file))) {
                if (Files.size(file) == 0 || Layout.version(zip).isPresent()) {
                    return;
                }
            }
        }
        throw new StartException(file + " exists and is not a backup, so it is not replaced. Name another file.");
    }

    private static Map<String, String> runningLogin(Home home) throws IOException {
        if (!Files.exists(home.connections())) {
            throw new StartException("The server is starting or stopping, or another backup is under way. Try again.");
        }
        return Files.readAllLines(home.connections()).stream()
                .map(line -> line.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** An earlier backup of that name stays until this one is whole. */
    private static void pack(Home home, Dumps dumps, Path file) throws IOException, InterruptedException {
        Path draft = Files.createTempFile(requireNonNull(file.getParent()), "slipway-backup-", ".draft");
        draft.toFile().deleteOnExit();
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
            // Most of a dump is ciphertext in hex, which more effort would not make smaller.
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(Layout.FORMAT));
            zip.write((Layout.VERSION + "\n").getBytes(UTF_8));
            for (String name : Layout.FILES) {
                if (Files.exists(home.directory().resolve(name))) {
                    zip.putNextEntry(new ZipEntry(name));
                    Files.copy(home.directory().resolve(name), zip);
                }
            }
            zip.putNextEntry(new ZipEntry(Layout.DATABASE));
            dumps.dump(zip);
        }
        try (FileChannel written = FileChannel.open(draft, WRITE)) {
            written.force(true);
        }
        PrivateFiles.rename(draft, file);
    }
}
