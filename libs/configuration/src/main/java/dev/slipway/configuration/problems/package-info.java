/** Diagnostics that several parts report, or that callers must recognise. */
@NullMarked
package dev.slipway.configuration.problems;

import org.jspecify.annotations.NullMarked;
