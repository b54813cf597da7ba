/** The API gateway: it authenticates, checks and stores requests, and serves what the state service has. */
@NullMarked
package dev.slipway.gateway;

import org.jspecify.annotations.NullMarked;
