/** How a session reaches AWS: settings, credentials, connections and retries. */
@NullMarked
package dev.slipway.executor.aws.access;

import org.jspecify.annotations.NullMarked;
