/** The commands that work on configurations, runs and stacks, one in each file. */
@NullMarked
package dev.slipway.cli.commands;

import org.jspecify.annotations.NullMarked;
