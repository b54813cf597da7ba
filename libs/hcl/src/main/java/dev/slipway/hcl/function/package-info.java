/** The built-in functions, one file for each family. */
@NullMarked
package dev.slipway.hcl.function;

import org.jspecify.annotations.NullMarked;
