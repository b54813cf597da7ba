/** Reads the files of one directory into bodies that look alike, whichever syntax they were written in. */
@NullMarked
package dev.slipway.configuration.parsing;

import org.jspecify.annotations.NullMarked;
