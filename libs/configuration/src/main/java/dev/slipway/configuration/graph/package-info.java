/** What depends on what. */
@NullMarked
package dev.slipway.configuration.graph;

import org.jspecify.annotations.NullMarked;
