/** Which executors there are. */
@NullMarked
package dev.slipway.state.executors;

import org.jspecify.annotations.NullMarked;
