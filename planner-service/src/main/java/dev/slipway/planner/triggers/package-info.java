/** Decides when a task runs. */
@NullMarked
package dev.slipway.planner.triggers;

import org.jspecify.annotations.NullMarked;
