/** Reads and watches what tasks want from Consul. */
@NullMarked
package dev.slipway.planner.catalog;

import org.jspecify.annotations.NullMarked;
