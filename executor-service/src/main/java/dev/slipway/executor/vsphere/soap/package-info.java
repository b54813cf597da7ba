/** vCenter's SOAP protocol: its XML, faults and sessions. */
@NullMarked
package dev.slipway.executor.vsphere.soap;

import org.jspecify.annotations.NullMarked;
