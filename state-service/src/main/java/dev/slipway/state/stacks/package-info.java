/** What the gateway and the planners read of stacks. */
@NullMarked
package dev.slipway.state.stacks;

import org.jspecify.annotations.NullMarked;
