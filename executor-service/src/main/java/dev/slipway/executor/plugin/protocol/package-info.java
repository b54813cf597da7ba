/** The messages and values of the plugin protocol, in its versions 5 and 6. */
@NullMarked
package dev.slipway.executor.plugin.protocol;

import org.jspecify.annotations.NullMarked;
