/** The routes that show and act on the services of a stack. */
@NullMarked
package dev.slipway.gateway.services;

import org.jspecify.annotations.NullMarked;
