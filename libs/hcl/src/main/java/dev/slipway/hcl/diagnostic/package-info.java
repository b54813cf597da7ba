/** Problems found in a configuration, with their place in the source. */
@NullMarked
package dev.slipway.hcl.diagnostic;

import org.jspecify.annotations.NullMarked;
