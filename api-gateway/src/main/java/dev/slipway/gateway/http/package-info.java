/** What all routes share: who is calling, parameters and errors. */
@NullMarked
package dev.slipway.gateway.http;

import org.jspecify.annotations.NullMarked;
