package dev.slipway.hcl.eval;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The files that functions can see. Each path is passed as the user wrote it, so it may start with {@code ~} or contain
 * {@code ..}. The message of an {@link IOException} is shown to the user.
 */
public interface FileSource {
    /** What a path names. */
    enum Kind {
        FILE,
        DIRECTORY,
        ABSENT
    }

    /** No files at all. */
    static FileSource none() {
        return of(Map.of());
    }

    /** Files in memory, by path. The working directory is {@code /}, and {@code ~} is an ordinary name. */
    static FileSource of(Map<String, byte[]> files) {
        return new MemoryFiles(files);
    }

    /** The content of a file. Throws {@link NoSuchFileException} if there is none. */
    byte[] read(String path) throws IOException;

    Kind kind(String path) throws IOException;

    /** Every file at any depth under a directory, relative to it and with forward slashes; empty if it is absent. */
    List<String> list(String directory) throws IOException;

    /** The result of {@code abspath}. */
    String absolute(String path);

    /** The result of {@code pathexpand}: the path with a leading {@code ~} replaced by the home directory. */
    String expandHome(String path);
}
