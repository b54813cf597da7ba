/** What the gateway does with runs. */
@NullMarked
package dev.slipway.state.runs;

import org.jspecify.annotations.NullMarked;
