/** Serves runs: their status, plans, steps, logs and events. */
@NullMarked
package dev.slipway.gateway.runs;

import org.jspecify.annotations.NullMarked;
