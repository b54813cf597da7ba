/** Merges override files into the blocks that they change. */
@NullMarked
package dev.slipway.configuration.overrides;

import org.jspecify.annotations.NullMarked;
