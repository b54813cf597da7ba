/** The files of a configuration, as a manifest and chunks that are stored by content. */
@NullMarked
package dev.slipway.contracts.bundle;

import org.jspecify.annotations.NullMarked;
