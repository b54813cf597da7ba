/** The language's types and values, their conversions and their text forms. */
@NullMarked
package dev.slipway.hcl.value;

import org.jspecify.annotations.NullMarked;
