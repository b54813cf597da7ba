/** Deletes old history, and the bundles that nothing needs. */
@NullMarked
package dev.slipway.state.retention;

import org.jspecify.annotations.NullMarked;
