/** The data sources that find an object of the inventory. */
@NullMarked
package dev.slipway.executor.vsphere.lookup;

import org.jspecify.annotations.NullMarked;
