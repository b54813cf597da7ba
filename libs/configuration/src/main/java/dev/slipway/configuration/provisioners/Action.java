package dev.slipway.configuration.provisioners;

import java.util.List;

/** What a provisioner does on its host. Inline text may hold secrets, so {@code toString()} leaves it out. */
public sealed interface Action {
    /** The {@code file} provisioner with {@code content}. */
    record UploadContent(String destination, String content) implements Action {
        @Override
        public String toString() {
            return "UploadContent";
        }
    }

    /**
     * The {@code file} provisioner with {@code source}.
     *
     * @param path in the bundle
     * @param name the last element of the path on the user's machine
     * @param contentsOnly the user's path ended in a slash
     */
    record UploadSource(String destination, String path, String name, boolean contentsOnly) implements Action {}

    /** {@code remote-exec} with {@code inline}: the commands, each followed by a newline. */
    record RunInline(String text) implements Action {
        @Override
        public String toString() {
            return "RunInline";
        }
    }

    /** {@code remote-exec} with {@code script} or {@code scripts}, as paths in the bundle. */
    record RunFiles(List<String> paths) implements Action {
        public RunFiles {
            paths = List.copyOf(paths);
        }
    }
}
