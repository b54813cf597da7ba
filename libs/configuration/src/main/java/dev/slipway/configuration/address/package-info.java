/** The names of modules, resources, their instances, and the other parts of a configuration. */
@NullMarked
package dev.slipway.configuration.address;

import org.jspecify.annotations.NullMarked;
