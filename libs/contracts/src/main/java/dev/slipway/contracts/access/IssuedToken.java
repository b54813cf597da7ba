package dev.slipway.contracts.access;

import java.time.Instant;

/** A new token. Its text is given this once. */
public record IssuedToken(String token, String id, String name, Instant expiresAt) {
    @Override
    public String toString() {
        return "IssuedToken[" + id + "]";
    }
}
