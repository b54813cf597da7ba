/** The console, which evaluates expressions without a server. */
@NullMarked
package dev.slipway.cli.console;

import org.jspecify.annotations.NullMarked;
