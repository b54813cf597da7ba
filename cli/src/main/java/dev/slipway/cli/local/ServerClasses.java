package dev.slipway.cli.local;

import dev.slipway.contracts.ClassArchive;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Where the archive of the server's classes is kept: beside the build if that is writable, or else in the home. */
final class ServerClasses {
    private static final String PREFIX = "server-classes-";

    /** Options that may turn the JDK's own archive off. A JVM that is told to add to that one would not start. */
    private static final Pattern INTERFERING = Pattern.compile("(?i)share|AOT|agent|Compressed|Compact|module|GC\\b");

    private ServerClasses() {}

    /** Deletes the archives of other builds and JDKs. */
    static List<String> jvmOptions(Path jar, LocalHome home, String usersOptions) {
        if (!System.getProperty("java.vm.info", "").contains("sharing")
                || INTERFERING.matcher(usersOptions).find()) {
            return List.of();
        }
        Path build = jar.toAbsolutePath().resolve("../..").normalize();
        Path directory = Files.isWritable(build) ? build : home.directory();
        try (DirectoryStream<Path> archives = Files.newDirectoryStream(directory, PREFIX + "*")) {
            String name = "%s%08x.jsa"
                    .formatted(
                            PREFIX,
                            Objects.hash(
                                    jar.toString(),
                                    Files.getLastModifiedTime(jar).toMillis(),
                                    Runtime.version().toString()));
            for (Path archive : archives) {
                if (!archive.getFileName().toString().startsWith(name)) {
                    Files.deleteIfExists(archive);
                }
            }
            // The JVM would take a colon to separate two archives.
            return directory.toString().contains(":") ? List.of() : ClassArchive.jvmOptions(directory.resolve(name));
        } catch (IOException e) {
            return List.of();
        }
    }
}
