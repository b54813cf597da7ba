/** Shows how a run is getting on: live on a terminal, and as plain lines elsewhere. */
@NullMarked
package dev.slipway.cli.progress;

import org.jspecify.annotations.NullMarked;
