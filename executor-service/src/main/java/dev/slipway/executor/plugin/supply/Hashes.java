package dev.slipway.executor.plugin.supply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The hashes of a lock file. A plugin may have a gigabyte, so a file is read again only when it has changed. */
final class Hashes {
    private record Known(String identity, String sum) {}

    private final Map<Path, Known> known = new ConcurrentHashMap<>();
    private final Turns<Path> reading = new Turns<>();

    /** Differs after any write to the file, since no program can set the time of its last change of status. */
    static String identity(Path file) throws IOException {
        Map<String, Object> status = Files.readAttributes(file, "unix:dev,ino,size,ctime");
        return file + " "
                + Stream.of("dev", "ino", "size", "ctime").map(status::get).toList();
    }

    /** The {@code h1:} scheme: the hash of a list of the files with their hashes, as {@code sha256sum} prints it. */
    String ofDirectory(Path directory) throws IOException, InterruptedException {
        List<String> names;
        try (Stream<Path> all = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            names = all.filter(Files::isRegularFile)
                    .map(file -> directory.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        StringBuilder listing = new StringBuilder();
        for (String name : names) {
            listing.append(ofFile(directory.resolve(name)))
                    .append("  ")
                    .append(name)
                    .append('\n');
        }
        return "h1:"
                + Base64.getEncoder()
                        .encodeToString(Digests.sha256(listing.toString().getBytes(UTF_8)));
    }

    /** SHA-256, in hexadecimal. */
    String ofFile(Path file) throws IOException, InterruptedException {
        try (Turns.Turn ignored = reading.take(file)) {
            String identity = identity(file);
            Known earlier = known.get(file);
            if (earlier == null || !earlier.identity().equals(identity)) {
                earlier = new Known(identity, sum(file));
                known.put(file, earlier);
            }
            return earlier.sum();
        }
    }

    static String sum(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                digest.update(buffer, 0, count);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
