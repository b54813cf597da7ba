/** What the state service tells its operators: metrics, and the log lines and spans of runs. */
@NullMarked
package dev.slipway.state.monitoring;

import org.jspecify.annotations.NullMarked;
