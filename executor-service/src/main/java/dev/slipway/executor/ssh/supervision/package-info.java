/** The {@code service} provisioner on Unix: generated scripts that run through the journal as any other does. */
@NullMarked
package dev.slipway.executor.ssh.supervision;

import org.jspecify.annotations.NullMarked;
