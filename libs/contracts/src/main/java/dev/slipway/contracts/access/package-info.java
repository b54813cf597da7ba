/** Who may do what: roles, tokens, sessions and the audit log. */
@NullMarked
package dev.slipway.contracts.access;

import org.jspecify.annotations.NullMarked;
