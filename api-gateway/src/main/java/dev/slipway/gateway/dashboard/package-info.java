/** Serves the dashboard's files. */
@NullMarked
package dev.slipway.gateway.dashboard;

import org.jspecify.annotations.NullMarked;
