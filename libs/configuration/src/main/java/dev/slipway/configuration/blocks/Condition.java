package dev.slipway.configuration.blocks;

/** A rule with its message: a validation, a precondition, a postcondition, or the assertion of a check. */
public record Condition(Argument condition, Argument errorMessage) {}
