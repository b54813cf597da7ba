package dev.slipway.contracts.tasks;

/** The body of {@code POST /v1/task-runs}: one plan or apply of a task, which is neither stored nor watched. */
public record Trial(Firing.Purpose purpose, TaskSetup setup, TaskSource task) {}
