/** The planner service: it evaluates configurations, and sends steps when they are ready. */
@NullMarked
package dev.slipway.planner;

import org.jspecify.annotations.NullMarked;
