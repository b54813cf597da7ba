/** The schemas of the built-in vSphere provider. */
@NullMarked
package dev.slipway.configuration.schema.vsphere;

import org.jspecify.annotations.NullMarked;
