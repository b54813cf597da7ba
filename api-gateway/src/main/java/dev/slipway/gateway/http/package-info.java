/** What all routes share: authentication, parameters and errors. */
@NullMarked
package dev.slipway.gateway.http;

import org.jspecify.annotations.NullMarked;
