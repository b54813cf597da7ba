package dev.slipway.contracts.access;

import org.jspecify.annotations.Nullable;

/** The body that opens a session. It has either a token or the code of a {@link SignInLink}. */
public record SignIn(@Nullable String token, @Nullable String code) {
    @Override
    public String toString() {
        return "SignIn";
    }
}
