/** The shell on a host, and the journal that it keeps there. */
@NullMarked
package dev.slipway.executor.ssh.journal;

import org.jspecify.annotations.NullMarked;
