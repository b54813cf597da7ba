/** The state service: it owns PostgreSQL, guards every transition, and announces what it has committed. */
@NullMarked
package dev.slipway.state;

import org.jspecify.annotations.NullMarked;
