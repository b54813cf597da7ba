/** Spreads a run over its hosts in batches, and stops it after too many failures. It does no I/O. */
@NullMarked
package dev.slipway.planner.rollout;

import org.jspecify.annotations.NullMarked;
