/** The executor service: it claims steps, and runs them over SSH and through providers. */
@NullMarked
package dev.slipway.executor;

import org.jspecify.annotations.NullMarked;
