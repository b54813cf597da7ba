/** Turns a step's raw bytes into bounded text with no secrets in it. */
@NullMarked
package dev.slipway.executor.output;

import org.jspecify.annotations.NullMarked;
