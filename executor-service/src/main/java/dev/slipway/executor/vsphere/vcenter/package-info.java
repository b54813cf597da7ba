/** The services of a vCenter: properties, tasks, events and the inventory. */
@NullMarked
package dev.slipway.executor.vsphere.vcenter;

import org.jspecify.annotations.NullMarked;
