/** Checks a request for a run, and stores it with its files. */
@NullMarked
package dev.slipway.gateway.submission;

import org.jspecify.annotations.NullMarked;
