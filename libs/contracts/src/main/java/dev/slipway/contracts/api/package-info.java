/** The records of the public REST API. */
@NullMarked
package dev.slipway.contracts.api;

import org.jspecify.annotations.NullMarked;
