/** Finds, starts and stops the local server and its sandbox hosts. */
@NullMarked
package dev.slipway.cli.local;

import org.jspecify.annotations.NullMarked;
