/** The names of resources, their instances, local values and outputs. */
@NullMarked
package dev.slipway.configuration.address;

import org.jspecify.annotations.NullMarked;
