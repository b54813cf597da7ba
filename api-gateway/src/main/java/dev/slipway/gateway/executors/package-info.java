/** The route that lists the executors. */
@NullMarked
package dev.slipway.gateway.executors;

import org.jspecify.annotations.NullMarked;
