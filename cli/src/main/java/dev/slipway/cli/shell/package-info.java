/** What surrounds a command: its environment, its streams, the terminal and signals. */
@NullMarked
package dev.slipway.cli.shell;

import org.jspecify.annotations.NullMarked;
