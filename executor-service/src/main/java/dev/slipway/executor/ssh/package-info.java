/** Runs uploads and scripts on hosts, each at most once. */
@NullMarked
package dev.slipway.executor.ssh;

import org.jspecify.annotations.NullMarked;
