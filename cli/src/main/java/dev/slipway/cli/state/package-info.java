/** The commands that read and change a stack's state. */
@NullMarked
package dev.slipway.cli.state;

import org.jspecify.annotations.NullMarked;
