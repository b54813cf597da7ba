/** Evaluation of expressions, with everything impure passed in by the caller. */
@NullMarked
package dev.slipway.hcl.eval;

import org.jspecify.annotations.NullMarked;
