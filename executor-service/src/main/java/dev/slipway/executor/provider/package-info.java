/** The provider interface, and the steps that call it. */
@NullMarked
package dev.slipway.executor.provider;

import org.jspecify.annotations.NullMarked;
