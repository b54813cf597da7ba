/** The {@code reboot} provisioner. */
@NullMarked
package dev.slipway.executor.ssh.reboot;

import org.jspecify.annotations.NullMarked;
