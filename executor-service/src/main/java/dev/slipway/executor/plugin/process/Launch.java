package dev.slipway.executor.plugin.process;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a plugin is started.
 *
 * @param title its name and version, for messages
 * @param type the last part of its source address
 * @param identity differs whenever the program may
 * @param directory where it works; absent for an empty one of its own
 */
public record Launch(
        String title,
        String type,
        Path program,
        String identity,
        Map<String, String> environment,
        @Nullable Path directory) {
    @Override
    public String toString() {
        return "Launch[" + title + "]";
    }
}
