/** Where a run's local work is done, if it is allowed at all. */
@NullMarked
package dev.slipway.executor.workplace;

import org.jspecify.annotations.NullMarked;
