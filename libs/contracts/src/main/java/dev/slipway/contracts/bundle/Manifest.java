package dev.slipway.contracts.bundle;

import java.util.List;

/** The table of a bundle. It is a blob like its chunks, and its id is the bundle's. */
record Manifest(int version, int chunkSize, List<String> chunks, List<BundleEntry> entries) {
    static final int VERSION = 1;
}
