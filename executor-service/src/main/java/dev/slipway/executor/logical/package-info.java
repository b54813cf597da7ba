/** The built-in resource types that exist only in the state. */
@NullMarked
package dev.slipway.executor.logical;

import org.jspecify.annotations.NullMarked;
