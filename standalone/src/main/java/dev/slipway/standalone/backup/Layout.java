package dev.slipway.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** A backup is a zip file of {@link #FORMAT}, then those of the {@link #FILES} that the home has, then {@link #DATABASE}. */
final class Layout {
    static final String FORMAT = "slipway-backup";
    static final String VERSION = "1";
    static final String SECRET_KEY = "secret-key";
    static final List<String> FILES = List.of(SECRET_KEY, "token", "oidc.json");
    static final String DATABASE = "database.dump";

    private static final int LARGEST_FILE = 1 << 20;

    private Layout() {}

    /** The version of the format, if the stream begins as a backup does. */
    static Optional<String> version(ZipInputStream zip) throws IOException {
        ZipEntry first = zip.getNextEntry();
        return first != null && first.getName().equals(FORMAT)
                ? Optional.of(text(zip).strip())
                : Optional.empty();
    }

    static String text(ZipInputStream zip) throws IOException {
        return new String(zip.readNBytes(LARGEST_FILE), UTF_8);
    }
}
