/** Finds, downloads and verifies plugins. */
@NullMarked
package dev.slipway.executor.plugin.supply;

import org.jspecify.annotations.NullMarked;
