/** The schemas of the built-in OpenStack provider. */
@NullMarked
package dev.slipway.configuration.schema.openstack;

import org.jspecify.annotations.NullMarked;
