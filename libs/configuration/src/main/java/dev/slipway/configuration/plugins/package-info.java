/** Which blocks go to a provider plugin, which version of it is wanted, and what it has said of its types. */
@NullMarked
package dev.slipway.configuration.plugins;

import org.jspecify.annotations.NullMarked;
