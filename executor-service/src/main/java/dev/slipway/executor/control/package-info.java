/** How a step waits, and how it ends early. */
@NullMarked
package dev.slipway.executor.control;

import org.jspecify.annotations.NullMarked;
