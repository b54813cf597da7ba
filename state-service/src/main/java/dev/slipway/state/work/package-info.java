/** The executors' claims, leases and results. */
@NullMarked
package dev.slipway.state.work;

import org.jspecify.annotations.NullMarked;
