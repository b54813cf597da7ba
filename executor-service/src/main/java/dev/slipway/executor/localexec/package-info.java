/** The {@code local-exec} provisioner. */
@NullMarked
package dev.slipway.executor.localexec;

import org.jspecify.annotations.NullMarked;
