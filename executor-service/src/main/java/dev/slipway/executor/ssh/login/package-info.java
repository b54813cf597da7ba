/** SSH logins: credentials, host keys, the pool and its channels. */
@NullMarked
package dev.slipway.executor.ssh.login;

import org.jspecify.annotations.NullMarked;
