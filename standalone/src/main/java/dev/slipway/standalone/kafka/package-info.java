/** A Kafka broker inside this JVM. */
@NullMarked
package dev.slipway.standalone.kafka;

import org.jspecify.annotations.NullMarked;
