/** Starts and stops the local server: the four services, Kafka and PostgreSQL. */
@NullMarked
package dev.slipway.standalone;

import org.jspecify.annotations.NullMarked;
