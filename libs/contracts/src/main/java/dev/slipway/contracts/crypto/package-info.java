/** Sealing and naming of secret data. */
@NullMarked
package dev.slipway.contracts.crypto;

import org.jspecify.annotations.NullMarked;
