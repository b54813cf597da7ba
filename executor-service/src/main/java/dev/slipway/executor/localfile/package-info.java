/** The built-in {@code local} provider. */
@NullMarked
package dev.slipway.executor.localfile;

import org.jspecify.annotations.NullMarked;
