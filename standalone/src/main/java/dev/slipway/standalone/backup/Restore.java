package dev.slipway.standalone.backup;

import dev.slipway.standalone.home.Home;
import dev.slipway.standalone.home.HomeLock;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import dev.slipway.standalone.postgres.Dumps;
import dev.slipway.standalone.postgres.PostgresServer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Fills an empty home from a backup. The database appears last and in one step, so a failed restore can be repeated. */
public final class Restore {
    private Restore() {}

    public static void read(Home home, Map<String, String> environment, Path file)
            throws IOException, InterruptedException {
        if (Files.exists(home.postgres())) {
            throw notEmpty(home, "a database");
        }
        HomeLock lock = HomeLock.take(home);
        try (lock;
                ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            String version = Layout.version(zip)
                    .orElseThrow(() -> new StartException(file + " is not a file that `slipway backup` wrote."));
            if (!version.equals(Layout.VERSION)) {
                throw new StartException(file + " was written by a later release of Slipway.");
            }
            fill(home, environment, files(zip), zip);
        } catch (ZipException | EOFException e) {
            throw new StartException(file + " is damaged or cut short, and nothing was restored: " + e.getMessage(), e);
        }
    }

    /** Leaves the stream at the start of the database. */
    private static Map<String, String> files(ZipInputStream zip) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            if (entry.getName().equals(Layout.DATABASE) && files.containsKey(Layout.SECRET_KEY)) {
                return files;
            }
            if (Layout.FILES.contains(entry.getName())) {
                files.put(entry.getName(), Layout.text(zip).strip());
            }
        }
        throw new ZipException("it lacks the database or its key");
    }

    private static void fill(Home home, Map<String, String> environment, Map<String, String> files, ZipInputStream dump)
            throws IOException, InterruptedException {
        Path key = home.directory().resolve(Layout.SECRET_KEY);
        if (Files.exists(key) && !Files.readString(key).strip().equals(files.get(Layout.SECRET_KEY))) {
            throw notEmpty(home, "another secret key");
        }
        Path draft = home.restoring();
        PostgresServer.endLeftover(draft);
        PrivateFiles.deleteTree(draft);
        try {
            try (PostgresServer postgres = new PostgresServer(draft, environment)) {
                postgres.startUntilExit();
                new Dumps(draft, environment, postgres.serviceSettings()).restore(dump);
            }
            for (Map.Entry<String, String> file : files.entrySet()) {
                PrivateFiles.write(home.directory().resolve(file.getKey()), file.getValue());
            }
            PrivateFiles.rename(draft, home.postgres());
        } finally {
            PrivateFiles.deleteTree(draft);
        }
    }

    private static StartException notEmpty(Home home, String content) {
        return new StartException(home.directory() + " already holds " + content + ", and a restore needs an empty"
                + " home. Set SLIPWAY_HOME to another directory, or run `slipway stop` and move this one away.");
    }
}
