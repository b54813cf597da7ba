package dev.slipway.cli.client;

import java.io.IOException;
import java.time.Duration;

/** The server, or a proxy before it, answered that the request should be sent again later. */
final class UnavailableException extends IOException {
    private static final long serialVersionUID = 1L;

    private final Duration retryAfter;

    UnavailableException(String message, Duration retryAfter) {
        super(message);
        this.retryAfter = retryAfter;
    }

    Duration retryAfter() {
        return retryAfter;
    }
}
