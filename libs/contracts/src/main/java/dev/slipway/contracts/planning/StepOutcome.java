package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.StepResult;

/** The stored result of a step. */
public record StepOutcome(String step, StepResult result) {}
