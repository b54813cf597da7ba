/** Serves stacks: their runs, outputs and state. */
@NullMarked
package dev.slipway.gateway.stacks;

import org.jspecify.annotations.NullMarked;
