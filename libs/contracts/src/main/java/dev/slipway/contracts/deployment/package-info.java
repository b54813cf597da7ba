/** What a service needs when it runs as a process of its own: checked settings, TLS, and a login to Kafka. */
@NullMarked
package dev.slipway.contracts.deployment;

import org.jspecify.annotations.NullMarked;
