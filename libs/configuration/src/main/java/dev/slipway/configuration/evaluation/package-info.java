/** Evaluates a configuration, one node at a time. */
@NullMarked
package dev.slipway.configuration.evaluation;

import org.jspecify.annotations.NullMarked;
