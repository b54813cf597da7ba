/** The commands about tokens and the audit log. */
@NullMarked
package dev.slipway.cli.access;

import org.jspecify.annotations.NullMarked;
