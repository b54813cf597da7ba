/** Taking batches from Kafka, holding their leases, and getting their reports stored. */
@NullMarked
package dev.slipway.executor.claims;

import org.jspecify.annotations.NullMarked;
