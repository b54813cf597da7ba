/** The {@code task} commands, and what they share with {@code start}. */
@NullMarked
package dev.slipway.cli.tasks;

import org.jspecify.annotations.NullMarked;
