/** Works out what a run would change. */
@NullMarked
package dev.slipway.planner.plan;

import org.jspecify.annotations.NullMarked;
