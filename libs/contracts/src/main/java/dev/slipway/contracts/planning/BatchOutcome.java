package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.StepResult;

/** How a batch ended: with the result of the step that stopped it, or else in success. */
public record BatchOutcome(String batch, StepResult result) {}
