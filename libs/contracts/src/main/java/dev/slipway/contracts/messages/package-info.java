/** The records on the Kafka topics. None holds a secret in the clear, and any may be lost or repeated. */
@NullMarked
package dev.slipway.contracts.messages;

import org.jspecify.annotations.NullMarked;
