/** Finds the directory that a module block's source names. */
@NullMarked
package dev.slipway.configuration.modules;

import org.jspecify.annotations.NullMarked;
