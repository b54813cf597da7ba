package dev.slipway.configuration.provisioners;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a provisioner does. Inline text may hold secrets, so {@code toString()} leaves it out. */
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
     * @param live local work comes before it, so the path is read from the run's directory when the step starts
     */
    record UploadSource(String destination, String path, String name, boolean contentsOnly, boolean live)
            implements Action {}

    /** {@code remote-exec} with {@code inline}: the commands, each followed by a newline. */
    record RunInline(String text) implements Action {
        @Override
        public String toString() {
            return "RunInline";
        }
    }

    /** {@code remote-exec} with {@code script} or {@code scripts}, as paths in the bundle. See {@link UploadSource} for {@code live}. */
    record RunFiles(List<String> paths, boolean live) implements Action {
        public RunFiles {
            paths = List.copyOf(paths);
        }
    }

    /**
     * {@code local-exec}.
     *
     * @param interpreter the words before the command; empty for the shell
     */
    record RunLocal(
            String command,
            List<String> interpreter,
            @Nullable String workingDir,
            Map<String, String> environment,
            boolean quiet)
            implements Action {
        public RunLocal {
            interpreter = List.copyOf(interpreter);
            environment = Collections.unmodifiableMap(new TreeMap<>(environment));
        }

        @Override
        public String toString() {
            return "RunLocal";
        }
    }

    /** {@code reboot} */
    record Reboot(boolean sudo) implements Action {}

    /** {@code service}. {@code restart} is as it is written: always, on-failure or never. */
    record RunService(
            String name,
            String command,
            @Nullable String workingDir,
            Map<String, String> environment,
            String restart,
            @Nullable Readiness ready)
            implements Action {
        public RunService {
            environment = Collections.unmodifiableMap(new TreeMap<>(environment));
        }

        @Override
        public String toString() {
            return "RunService";
        }
    }

    /** A service's {@code ready} block, which has one of a port, a URL and a command. */
    record Readiness(
            @Nullable Integer port,
            @Nullable String http,
            @Nullable String command,
            Duration timeout) {}

    /** Whether it needs the directory in which the run's local work is done. */
    default boolean isLocal() {
        return switch (this) {
            case RunLocal command -> true;
            case UploadSource upload -> upload.live();
            case RunFiles files -> files.live();
            case UploadContent upload -> false;
            case RunInline inline -> false;
            case Reboot reboot -> false;
            case RunService service -> false;
        };
    }
}
