package dev.slipway.contracts.bundle;

import dev.slipway.contracts.WireName;
import org.jspecify.annotations.Nullable;

/**
 * One path of a bundle. Paths are relative and normalised, with forward slashes; the root is the empty path.
 *
 * @param mode the nine permission bits
 * @param offset where a file's bytes begin in the bundle's chunks, laid end to end
 * @param target where a broken link points
 */
public record BundleEntry(
        String path,
        Kind kind,
        int mode,
        long offset,
        long size,
        @Nullable String target) {
    /** The PAX header by which an archive says that a link is only a note of where it pointed, and is not to be followed. */
    public static final String BROKEN_LINK_HEADER = "SLIPWAY.broken";

    /** Links that lead somewhere were followed when the bundle was made. */
    public enum Kind implements WireName {
        FILE,
        DIRECTORY,
        BROKEN_LINK
    }
}
