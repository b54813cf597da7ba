package dev.slipway.configuration.modules;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.files.WorkspaceFiles;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.FileSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The files as a downloaded module sees them. Somebody else wrote it, so it must not reach the caller's keys. */
public final class ConfinedFiles implements FileSource {
    static final String RULE = "A downloaded module may not name files outside the configuration's directory."
            + " Read the file in your own module, and pass its content.";

    private final Workspace workspace;
    private final FileSource files;

    public ConfinedFiles(Workspace workspace) {
        this.workspace = workspace;
        this.files = new WorkspaceFiles(workspace);
    }

    /** A workspace whose tree throws a {@link DiagnosticException}, with no place, when asked for an outside file. */
    public static Workspace confine(Workspace workspace) {
        return new Workspace(new Tree(workspace.tree()), workspace.directory(), workspace.home());
    }

    static boolean isOutside(Workspace workspace, String written) {
        return isReserved(workspace.bundlePath(written));
    }

    private static boolean isReserved(String bundlePath) {
        return (bundlePath + "/").startsWith(Workspace.RESERVED + "/");
    }

    @Override
    public byte[] read(String path) throws IOException {
        return files.read(permitted(path));
    }

    @Override
    public Kind kind(String path) throws IOException {
        return files.kind(permitted(path));
    }

    @Override
    public List<String> list(String directory) throws IOException {
        return files.list(permitted(directory));
    }

    @Override
    public String absolute(String path) {
        return files.absolute(path);
    }

    @Override
    public String expandHome(String path) {
        return files.expandHome(path);
    }

    private String permitted(String path) throws IOException {
        if (isOutside(workspace, path)) {
            throw new IOException("a downloaded module may not name files outside the configuration's directory");
        }
        return path;
    }

    private record Tree(FileTree tree) implements FileTree {
        @Override
        public Optional<Entry> entry(String path) {
            return tree.entry(inside(path));
        }

        @Override
        public List<Entry> below(String directory) {
            return tree.below(inside(directory));
        }

        @Override
        public byte[] read(String path) {
            return tree.read(inside(path));
        }

        private static String inside(String path) {
            if (isReserved(path)) {
                throw new DiagnosticException(Diagnostic.error("File outside the configuration", RULE));
            }
            return path;
        }
    }
}
