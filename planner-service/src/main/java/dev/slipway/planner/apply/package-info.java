/** Carries out a stored plan. */
@NullMarked
package dev.slipway.planner.apply;

import org.jspecify.annotations.NullMarked;
