/** The REST API as the CLI calls it, with retries and reconnection. */
@NullMarked
package dev.slipway.cli.client;

import org.jspecify.annotations.NullMarked;
