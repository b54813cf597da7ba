/** The built-in OpenStack provider. */
@NullMarked
package dev.slipway.executor.openstack;

import org.jspecify.annotations.NullMarked;
