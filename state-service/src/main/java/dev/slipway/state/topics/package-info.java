/** The state service's side of Kafka. */
@NullMarked
package dev.slipway.state.topics;

import org.jspecify.annotations.NullMarked;
