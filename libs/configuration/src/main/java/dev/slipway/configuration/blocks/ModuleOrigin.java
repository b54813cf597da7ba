package dev.slipway.configuration.blocks;

/**
 * Where a module's files are.
 *
 * @param directory relative to the root module's, as {@code path.module} gives it
 * @param downloaded whether it, or a module that calls it, came from a registry or another remote source
 */
public record ModuleOrigin(String directory, boolean downloaded) {
    public static final ModuleOrigin ROOT = new ModuleOrigin(".", false);
}
