/** Tasks, their firings and their health. */
@NullMarked
package dev.slipway.state.tasks;

import org.jspecify.annotations.NullMarked;
