/** What a planner reads from the state service, and the decisions that it records there. */
@NullMarked
package dev.slipway.contracts.planning;

import org.jspecify.annotations.NullMarked;
