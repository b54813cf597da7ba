package dev.slipway.executor.plugin.supply;

import java.nio.file.Path;

/**
 * A plugin that is ready to run.
 *
 * @param identity differs whenever the program may
 */
public record Release(Source source, Version version, Path program, String identity) {
    public String title() {
        return source + " " + version;
    }
}
