package dev.slipway.executor.plugin.supply;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * An executor's own plugins: a packed mirror of what it has downloaded, and every archive's files under its hash. Each
 * gets its name only when it is whole, so executors can share a cache.
 */
final class Cache {
    private static final long LARGEST_UNPACKED = 4L << 30;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final FileAttribute<Set<PosixFilePermission>> PRIVATE =
            PosixFilePermissions.asFileAttribute(OWNER_ONLY);

    private final Path root;
    private final Turns<String> unpacking = new Turns<>();

    Cache(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    Mirror downloads() {
        return new Mirror(root.resolve("downloads"));
    }

    Path newFile() throws IOException {
        return Files.createTempFile(Files.createDirectories(root, PRIVATE), "partial-", ".zip");
    }

    Mirror.Offer keep(Path verified, Source source, Version version) throws IOException {
        Path archive = downloads().archive(source, version);
        Files.createDirectories(archive.resolveSibling(""), PRIVATE);
        Files.move(verified, archive, StandardCopyOption.ATOMIC_MOVE);
        return new Mirror.Offer(version, archive, true);
    }

    /** {@code sum} is the archive's. */
    Path unpacked(Path archive, String sum) throws IOException, InterruptedException {
        Path directory = root.resolve("unpacked").resolve(sum);
        try (Turns.Turn ignored = unpacking.take(sum)) {
            if (!Files.isDirectory(directory)) {
                Path partial = Files.createTempDirectory(
                        Files.createDirectories(directory.resolveSibling(""), PRIVATE), "partial-");
                try {
                    unpack(archive, partial);
                    Files.move(partial, directory, StandardCopyOption.ATOMIC_MOVE);
                } catch (FileSystemException e) {
                    // Another executor may have been quicker.
                    if (!Files.isDirectory(directory)) {
                        throw e;
                    }
                } finally {
                    delete(partial);
                }
            }
        }
        return directory;
    }

    /** Returns how many bytes there were. */
    static long copy(InputStream in, OutputStream out, long limit) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long copied = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            copied += count;
            if (copied > limit) {
                throw new IOException("It is larger than any plugin should be");
            }
            out.write(buffer, 0, count);
        }
        return copied;
    }

    /** No link is made, so no entry can lead a later one out of the directory. */
    private static void unpack(Path archive, Path directory) throws IOException {
        long room = LARGEST_UNPACKED;
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Path file =
                        directory.resolve(entry.getName().replace('\0', '_')).normalize();
                if (!file.startsWith(directory)) {
                    throw new IOException("An entry's name leads out of the archive");
                }
                if (!entry.isDirectory()) {
                    Files.createDirectories(file.resolveSibling(""));
                    try (InputStream in = zip.getInputStream(entry);
                            OutputStream out = Files.newOutputStream(file)) {
                        room -= copy(in, out, room);
                    }
                    Files.setPosixFilePermissions(file, OWNER_ONLY);
                }
            }
        }
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> all = Files.walk(tree)) {
                for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
