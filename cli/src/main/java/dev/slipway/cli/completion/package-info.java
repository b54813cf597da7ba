/** Scripts with which shells complete commands and flags. */
@NullMarked
package dev.slipway.cli.completion;

import org.jspecify.annotations.NullMarked;
