/** What the planners ask and record. */
@NullMarked
package dev.slipway.state.planning;

import org.jspecify.annotations.NullMarked;
