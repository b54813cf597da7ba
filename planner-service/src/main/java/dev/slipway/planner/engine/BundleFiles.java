package dev.slipway.planner.engine;

import dev.slipway.configuration.files.FileTree;

/** The files of a stored bundle. */
public interface BundleFiles extends FileTree {
    /** Stands for a file's content and mode. */
    String fingerprint(String path);
}
