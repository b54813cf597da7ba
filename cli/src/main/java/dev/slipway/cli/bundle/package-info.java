/** Finds the files that a run needs on this machine's disk, and packs them. */
@NullMarked
package dev.slipway.cli.bundle;

import org.jspecify.annotations.NullMarked;
