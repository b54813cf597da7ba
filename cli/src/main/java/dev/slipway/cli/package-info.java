/** The command line's entry point, and how it reads its arguments. */
@NullMarked
package dev.slipway.cli;

import org.jspecify.annotations.NullMarked;
