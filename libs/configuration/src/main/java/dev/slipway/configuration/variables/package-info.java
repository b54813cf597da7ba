/** Where the values of input variables come from. */
@NullMarked
package dev.slipway.configuration.variables;

import org.jspecify.annotations.NullMarked;
