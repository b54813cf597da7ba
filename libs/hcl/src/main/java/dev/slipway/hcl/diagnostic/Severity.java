package dev.slipway.hcl.diagnostic;

/** How much a diagnostic matters. Only an error stops the work. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE
}
