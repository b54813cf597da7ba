package dev.slipway.cli.bundle;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.contracts.bundle.Modes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One path of a bundle, and where it is on the disk.
 *
 * @param mode the nine permission bits
 * @param target where a broken link points
 */
public record DiskEntry(
        String path,
        Path file,
        FileTree.Kind kind,
        long size,
        int mode,
        @Nullable String target) {
    /** Follows links. A socket, a pipe or a device gives nothing, since a bundle cannot hold one. */
    static Optional<DiskEntry> read(String path, Path file) throws IOException {
        PosixFileAttributes attributes;
        try {
            attributes = Files.readAttributes(file, PosixFileAttributes.class);
        } catch (java.nio.file.AccessDeniedException denied) {
            throw denied;
        } catch (IOException leadsNowhere) {
            return Files.isSymbolicLink(file) ? Optional.of(brokenLink(path, file)) : Optional.empty();
        }
        if (Downloads.leadsOutside(path, file)) {
            return Files.isSymbolicLink(file) ? Optional.of(brokenLink(path, file)) : Optional.empty();
        }
        int mode = Modes.of(attributes.permissions());
        if (attributes.isDirectory()) {
            return Optional.of(new DiskEntry(path, file, FileTree.Kind.DIRECTORY, 0, mode, null));
        }
        return attributes.isRegularFile()
                ? Optional.of(new DiskEntry(path, file, FileTree.Kind.FILE, attributes.size(), mode, null))
                : Optional.empty();
    }

    static DiskEntry brokenLink(String path, Path link) throws IOException {
        return new DiskEntry(
                path,
                link,
                FileTree.Kind.BROKEN_LINK,
                0,
                0777,
                Files.readSymbolicLink(link).toString());
    }

    FileTree.Entry entry() {
        return new FileTree.Entry(path, kind, size, target);
    }
}
