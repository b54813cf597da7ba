/** The {@code service} provisioner on Unix: generated scripts that run through the journal as any other does. */
@NullMarked
package dev.slipway.executor.ssh.service;

import org.jspecify.annotations.NullMarked;
