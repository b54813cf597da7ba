/** The blocks of a configuration, checked but not evaluated. */
@NullMarked
package dev.slipway.configuration.blocks;

import org.jspecify.annotations.NullMarked;
