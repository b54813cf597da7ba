/** What the built-in cloud providers share: planning from a schema, sessions, waiting, and creation that outlasts a crash. */
@NullMarked
package dev.slipway.executor.cloud;

import org.jspecify.annotations.NullMarked;
