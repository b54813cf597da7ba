/** How work on a host waits, and how it ends early. */
@NullMarked
package dev.slipway.executor.ssh.control;

import org.jspecify.annotations.NullMarked;
