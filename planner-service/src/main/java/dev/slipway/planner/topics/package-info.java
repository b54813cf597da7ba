/** The planner's side of Kafka. */
@NullMarked
package dev.slipway.planner.topics;

import org.jspecify.annotations.NullMarked;
