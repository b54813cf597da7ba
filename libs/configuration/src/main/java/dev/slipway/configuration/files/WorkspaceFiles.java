package dev.slipway.configuration.files;

import dev.slipway.hcl.eval.FileSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Shows a workspace to the language's functions. */
public final class WorkspaceFiles implements FileSource {
    /** A function holds the whole file in memory, and a bundle may be larger than the heap. */
    private static final long LARGEST_FILE = 256L * 1024 * 1024;

    private final Workspace workspace;

    public WorkspaceFiles(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    public byte[] read(String path) throws IOException {
        String bundlePath = workspace.bundlePath(path);
        FileTree.Entry entry = workspace.tree().entry(bundlePath).orElseThrow(() -> new NoSuchFileException(path));
        return switch (entry.kind()) {
            case DIRECTORY -> throw new IOException("it is a directory, not a file");
            case BROKEN_LINK -> throw new IOException("it is a link to " + entry.target() + ", which leads nowhere");
            case FILE -> content(entry);
        };
    }

    private byte[] content(FileTree.Entry file) throws IOException {
        if (file.size() > LARGEST_FILE) {
            throw new IOException("it has " + file.size() + " bytes, and a function reads at most " + LARGEST_FILE);
        }
        try {
            return workspace.tree().read(file.path());
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public Kind kind(String path) {
        return workspace
                .tree()
                .entry(workspace.bundlePath(path))
                .map(entry -> switch (entry.kind()) {
                    case FILE -> Kind.FILE;
                    case DIRECTORY -> Kind.DIRECTORY;
                    case BROKEN_LINK -> Kind.ABSENT;
                })
                .orElse(Kind.ABSENT);
    }

    @Override
    public List<String> list(String directory) {
        if (kind(directory) != Kind.DIRECTORY) {
            return List.of();
        }
        String bundlePath = workspace.bundlePath(directory);
        int start = bundlePath.isEmpty() ? 0 : bundlePath.length() + 1;
        return workspace.below(bundlePath).stream()
                .filter(entry -> entry.kind() == FileTree.Kind.FILE)
                .map(entry -> entry.path().substring(start))
                .toList();
    }

    @Override
    public String absolute(String path) {
        return workspace.resolve(path);
    }

    @Override
    public String expandHome(String path) {
        return workspace.expandHome(path);
    }
}
