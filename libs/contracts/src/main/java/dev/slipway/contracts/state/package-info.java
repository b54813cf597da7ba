/** Calls to the state service, grouped by the service that makes them. */
@NullMarked
package dev.slipway.contracts.state;

import org.jspecify.annotations.NullMarked;
