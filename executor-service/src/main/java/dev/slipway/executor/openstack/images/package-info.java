/** Glance's images. */
@NullMarked
package dev.slipway.executor.openstack.images;

import org.jspecify.annotations.NullMarked;
