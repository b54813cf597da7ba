/** Virtual machines: cloning, reading, changing and deleting them. */
@NullMarked
package dev.slipway.executor.vsphere.machine;

import org.jspecify.annotations.NullMarked;
