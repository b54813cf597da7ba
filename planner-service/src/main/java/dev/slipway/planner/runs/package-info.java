/** Follows the runs of the stacks that this planner owns, and records what their engines decide. */
@NullMarked
package dev.slipway.planner.runs;

import org.jspecify.annotations.NullMarked;
