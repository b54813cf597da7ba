package dev.slipway.configuration.files;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files of a bundle. Paths are relative and normalised, with forward slashes; the root is the empty path. */
public interface FileTree {
    Optional<Entry> entry(String path);

    /** Everything inside a directory, at any depth. */
    List<Entry> below(String directory);

    /** The content of an entry that is a file. */
    byte[] read(String path);

    /** What is directly inside a module's directory. A tree on a disk takes the call to mean that the module is used. */
    default List<Entry> children(String directory) {
        return below(directory).stream()
                .filter(entry -> entry.path().indexOf('/', directory.length() + 1) < 0)
                .toList();
    }

    /** A link that leads somewhere counts as what it leads to. */
    enum Kind {
        FILE,
        DIRECTORY,
        BROKEN_LINK
    }

    /** One path. Only a broken link has a {@code target}. */
    record Entry(
            String path, Kind kind, long size, @Nullable String target) {}
}
