/** Stores credentials and the audit log. The gateway decides what they allow. */
@NullMarked
package dev.slipway.state.access;

import org.jspecify.annotations.NullMarked;
