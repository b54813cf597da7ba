/** What planning and applying share. Like them it does no I/O, and reads no clock and no source of chance. */
@NullMarked
package dev.slipway.planner.engine;

import org.jspecify.annotations.NullMarked;
