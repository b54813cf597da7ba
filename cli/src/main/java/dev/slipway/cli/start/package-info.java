/** {@code slipway start}: the local server in the foreground, and the three modes of a configuration of tasks. */
@NullMarked
package dev.slipway.cli.start;

import org.jspecify.annotations.NullMarked;
