/** The attributes of resource types. Nothing here evaluates anything. */
@NullMarked
package dev.slipway.configuration.schema;

import org.jspecify.annotations.NullMarked;
