/** The services that objects keep running: what a plan does with them, and the runs that act on them. */
@NullMarked
package dev.slipway.planner.services;

import org.jspecify.annotations.NullMarked;
