/** Neutron's networks, ports, security groups and floating addresses. */
@NullMarked
package dev.slipway.executor.openstack.networking;

import org.jspecify.annotations.NullMarked;
