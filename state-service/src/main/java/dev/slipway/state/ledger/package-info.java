/** The rows of a stack and its runs, and the rules by which they change. */
@NullMarked
package dev.slipway.state.ledger;

import org.jspecify.annotations.NullMarked;
