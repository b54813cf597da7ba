/** The built-in vSphere provider. */
@NullMarked
package dev.slipway.executor.vsphere;

import org.jspecify.annotations.NullMarked;
