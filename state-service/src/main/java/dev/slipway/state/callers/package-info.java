/** Which service is calling, and which routes it may call. */
@NullMarked
package dev.slipway.state.callers;

import org.jspecify.annotations.NullMarked;
