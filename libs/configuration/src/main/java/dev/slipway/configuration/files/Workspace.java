package dev.slipway.configuration.files;

import dev.slipway.hcl.function.SlashPaths;
import java.util.List;

/**
 * A bundle, and the place on the caller's machine that it stands for. A file of the configuration's directory has its
 * relative path in the bundle; any other is at {@link #OUTSIDE} followed by its absolute path.
 *
 * @param directory the absolute path of the configuration's directory
 * @param home the absolute path that {@code ~} stands for
 */
public record Workspace(FileTree tree, String directory, String home) {
    /** Slipway's own directory, which is no part of the configuration. */
    public static final String RESERVED = ".slipway";

    public static final String OUTSIDE = RESERVED + "/outside";

    public Workspace {
        directory = SlashPaths.clean("/" + directory);
        home = SlashPaths.clean("/" + home);
    }

    /** Whether a path of the bundle stands for something outside the configuration's directory. */
    public static boolean isOutside(String bundlePath) {
        return isWithin(bundlePath, OUTSIDE);
    }

    /** Where the bundle keeps the file that a configuration names by this path. */
    public String bundlePath(String written) {
        String absolute = resolve(expandHome(written));
        if (absolute.equals(directory)) {
            return "";
        }
        String inside = directory.equals("/") ? "/" : directory + "/";
        if (absolute.startsWith(inside)) {
            return absolute.substring(inside.length());
        }
        return absolute.equals("/") ? OUTSIDE : OUTSIDE + absolute;
    }

    /** The reverse of {@link #bundlePath}: the path on the caller's machine. */
    public String absolutePath(String bundlePath) {
        return SlashPaths.clean(
                isOutside(bundlePath) ? "/" + bundlePath.substring(OUTSIDE.length()) : directory + "/" + bundlePath);
    }

    /** The path as the user knows it: from the configuration's directory, so {@code ../modules/a} for an outside one. */
    public String shownPath(String bundlePath) {
        if (!isOutside(bundlePath)) {
            return bundlePath;
        }
        String absolute = absolutePath(bundlePath);
        StringBuilder up = new StringBuilder();
        String ancestor = directory.equals("/") ? "" : directory;
        while (!isWithin(absolute, ancestor)) {
            up.append("../");
            ancestor = ancestor.substring(0, ancestor.lastIndexOf('/'));
        }
        return SlashPaths.clean(up + "." + absolute.substring(ancestor.length()));
    }

    /** What the caller has inside a directory of the bundle. That leaves out the outside files, which may be keys. */
    public List<FileTree.Entry> below(String bundlePath) {
        List<FileTree.Entry> entries = tree.below(bundlePath);
        return isOutside(bundlePath)
                ? entries
                : entries.stream()
                        .filter(entry -> !isWithin(entry.path(), RESERVED))
                        .toList();
    }

    String resolve(String path) {
        return SlashPaths.clean(path.startsWith("/") ? path : directory + "/" + path);
    }

    String expandHome(String path) {
        return isWithin(path, "~") ? SlashPaths.clean(home + path.substring(1)) : path;
    }

    static boolean isWithin(String path, String directory) {
        return path.equals(directory) || path.startsWith(directory + "/");
    }
}
