package dev.slipway.planner.rollout;

/**
 * One object's turn in a rollout.
 *
 * @param resource its block. Each block's members are cut into batches by themselves.
 * @param deletion the turn only deletes an object. Any successor of that has a turn of its own.
 */
public record Member(String address, String resource, boolean deletion) {}
