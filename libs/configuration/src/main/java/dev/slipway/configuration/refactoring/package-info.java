/** What {@code moved} and {@code removed} blocks say about the objects in a state. */
@NullMarked
package dev.slipway.configuration.refactoring;

import org.jspecify.annotations.NullMarked;
