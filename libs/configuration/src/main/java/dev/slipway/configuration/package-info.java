/** A configuration as loaded from its files, and the limits on it. */
@NullMarked
package dev.slipway.configuration;

import org.jspecify.annotations.NullMarked;
