package dev.slipway.contracts.access;

import java.time.Instant;

/** A code that opens one session, for the link {@code /ui/#code=CODE}. */
public record SignInLink(String code, Instant expiresAt) {
    @Override
    public String toString() {
        return "SignInLink";
    }
}
