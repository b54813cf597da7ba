package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ResourceAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where an expression stands, which decides what it may refer to.
 *
 * @param resource the enclosing resource
 * @param count whether {@code count.index} has a value here
 * @param each whether {@code each} has a value here
 * @param provisioner whether this is inside a provisioner or a connection
 */
record Site(@Nullable ResourceAddress resource, boolean count, boolean each, boolean provisioner) {
    static final Site MODULE = new Site(null, false, false, false);

    Site inProvisioner() {
        return new Site(resource, count, each, true);
    }
}
