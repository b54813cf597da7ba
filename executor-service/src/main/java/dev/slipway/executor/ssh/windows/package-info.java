/** Windows hosts: the PowerShell that keeps their journal, and the steps that it runs. */
@NullMarked
package dev.slipway.executor.ssh.windows;

import org.jspecify.annotations.NullMarked;
