package dev.slipway.contracts.api;

/** Where to report the end of a run, and the secret with which to sign the report. */
public record Callback(String url, String secret) {
    /** A URL can hold a token too. */
    @Override
    public String toString() {
        return "Callback";
    }
}
