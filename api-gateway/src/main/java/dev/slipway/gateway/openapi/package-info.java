/** Completes the OpenAPI document, when the gateway is built, from the routes and their records. */
@NullMarked
package dev.slipway.gateway.openapi;

import org.jspecify.annotations.NullMarked;
