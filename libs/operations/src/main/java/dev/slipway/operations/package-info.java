/** What each service has for its operators: metrics, traces, logs and draining. */
@NullMarked
package dev.slipway.operations;

import org.jspecify.annotations.NullMarked;
