/** Turns syntax trees into blocks, with every check that needs no values. */
@NullMarked
package dev.slipway.configuration.decoding;

import org.jspecify.annotations.NullMarked;
