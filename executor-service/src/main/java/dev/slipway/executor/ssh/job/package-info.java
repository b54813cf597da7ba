/** What each kind of step sends to a host, and what its exit status means. */
@NullMarked
package dev.slipway.executor.ssh.job;

import org.jspecify.annotations.NullMarked;
