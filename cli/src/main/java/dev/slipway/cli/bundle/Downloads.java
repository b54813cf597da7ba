package dev.slipway.cli.bundle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a bundle leaves out of the files that {@code tofu init} put in {@code .terraform}. */
final class Downloads {
    private static final Pattern LEFTOVER =
            Pattern.compile("(?s)(.*/)?\\.terraform/(providers|plugins|modules/.*/\\.git)");
    private static final Pattern IN_MODULE = Pattern.compile("(?s)(\\.terraform/modules/[^/]+)/.+");

    private Downloads() {}

    /** Plugins, and the history of a module: large, and of no use even in a directory that is named. */
    static boolean isLeftover(String path) {
        return LEFTOVER.matcher(path).matches();
    }

    /**
     * A downloaded module may name no file outside the configuration's directory, and its links must not do that for
     * it. The module's own directory may be a link, which {@code tofu get} makes for a source on this disk.
     */
    static boolean leadsOutside(String path, Path file) throws IOException {
        Matcher inModule = IN_MODULE.matcher(path);
        if (!inModule.matches()) {
            return false;
        }
        Path root = file.resolve("../".repeat(Path.of(path).getNameCount())).normalize();
        Path real = file.toRealPath();
        return !real.startsWith(root)
                && !real.startsWith(root.resolve(inModule.group(1)).toRealPath());
    }
}
