package dev.slipway.executor.workplace;

import dev.slipway.configuration.files.Workspace;
import dev.slipway.executor.control.FailureException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The directory and the environment of a run's local work: its caller's own, or a copy of its bundle. */
public final class Workplace {
    private final Path callersDirectory;
    private final @Nullable Path mirror;
    private final Map<String, String> environment;

    /** A {@code mirror} stands for the root of the caller's file system, and holds what the bundle has of that. */
    Workplace(Path callersDirectory, @Nullable Path mirror, Map<String, String> environment) {
        this.callersDirectory = callersDirectory;
        this.mirror = mirror;
        this.environment = Map.copyOf(environment);
    }

    public static Workplace at(Path directory, Map<String, String> environment) {
        return new Workplace(directory, null, environment);
    }

    public Path directory() {
        return mirrored(callersDirectory);
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** The file that a configuration means by a path. {@code subject} names the argument for a refusal. */
    public Path resolve(String written, String subject) throws FailureException {
        NativeText.check(written, subject);
        Path path = Path.of(written);
        if (!path.isAbsolute()) {
            return directory().resolve(path);
        }
        // path.cwd and abspath() give the caller's paths, which a copy has to stand in for.
        Path copy = mirrored(path.normalize());
        return mirror != null && (copy.startsWith(directory()) || Files.isRegularFile(copy)) ? copy : path;
    }

    /** The file that a path of the bundle stands for, whether or not the bundle had it. */
    public Path locate(String bundlePath) throws FailureException {
        NativeText.check(bundlePath, "The path");
        Path original = original(bundlePath);
        Path copy = mirrored(original);
        return Workspace.isOutside(bundlePath) && !Files.exists(copy) ? original : copy;
    }

    /** Where the caller has a path of the bundle. */
    Path original(String bundlePath) {
        return (Workspace.isOutside(bundlePath)
                        ? Path.of("/", bundlePath.substring(Workspace.OUTSIDE.length()))
                        : callersDirectory.resolve(bundlePath))
                .normalize();
    }

    /** Takes an absolute path with no {@code ..} in it. */
    Path mirrored(Path original) {
        return mirror == null ? original : mirror.resolve(original.toString().substring(1));
    }
}
