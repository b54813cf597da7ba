/** A plugin's process, and the connection to it. */
@NullMarked
package dev.slipway.executor.plugin.process;

import org.jspecify.annotations.NullMarked;
