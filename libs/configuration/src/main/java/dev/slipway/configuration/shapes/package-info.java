/** Which names in each kind of block are blocks and which are arguments, for the syntaxes that do not say. */
@NullMarked
package dev.slipway.configuration.shapes;

import org.jspecify.annotations.NullMarked;
