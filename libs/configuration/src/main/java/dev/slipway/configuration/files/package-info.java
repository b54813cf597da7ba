/** The files that a configuration can see. */
@NullMarked
package dev.slipway.configuration.files;

import org.jspecify.annotations.NullMarked;
