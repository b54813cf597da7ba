/** Tells a receiver that a run has ended, at least once. */
@NullMarked
package dev.slipway.state.callbacks;

import org.jspecify.annotations.NullMarked;
