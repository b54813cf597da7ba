/** What a running step may know and do, whatever its work is. */
@NullMarked
package dev.slipway.executor.step;

import org.jspecify.annotations.NullMarked;
