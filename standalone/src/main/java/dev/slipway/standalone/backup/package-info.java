/** A local server as one file, and back. */
@NullMarked
package dev.slipway.standalone.backup;

import org.jspecify.annotations.NullMarked;
