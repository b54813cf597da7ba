/** Nova's servers, key pairs, server groups and flavors. */
@NullMarked
package dev.slipway.executor.openstack.compute;

import org.jspecify.annotations.NullMarked;
