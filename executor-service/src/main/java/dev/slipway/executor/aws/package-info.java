/** The built-in AWS provider: its sessions, and what all of its types share. */
@NullMarked
package dev.slipway.executor.aws;

import org.jspecify.annotations.NullMarked;
