package dev.slipway.contracts.api;

import java.util.UUID;

/** The body of every answer with an error status. */
public record ErrorResponse(ApiError error, String requestId) {
    public static ErrorResponse of(ApiError error) {
        return new ErrorResponse(error, UUID.randomUUID().toString());
    }
}
