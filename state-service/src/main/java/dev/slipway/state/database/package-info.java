/** Transactions, and the encryption of what they store. */
@NullMarked
package dev.slipway.state.database;

import org.jspecify.annotations.NullMarked;
