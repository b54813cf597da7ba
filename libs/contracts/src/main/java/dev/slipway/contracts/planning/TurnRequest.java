package dev.slipway.contracts.planning;

import org.jspecify.annotations.Nullable;

/**
 * A planner asks what has happened to a stack.
 *
 * @param run with {@code cursor}, how far the planner has followed
 * @param sweep also ask for the batches that are due to be announced again
 */
public record TurnRequest(@Nullable String run, long cursor, boolean sweep) {}
