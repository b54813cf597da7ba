/** What all of the internal routes share: authentication, JSON and errors. */
@NullMarked
package dev.slipway.state.http;

import org.jspecify.annotations.NullMarked;
