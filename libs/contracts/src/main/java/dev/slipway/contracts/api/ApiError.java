package dev.slipway.contracts.api;

import java.util.List;

/** Why a request, a run or a step failed. {@code code} is for programs, and {@code message} for people. */
public record ApiError(String message, String code, List<Problem> diagnostics) {
    public static ApiError of(String code, String message) {
        return new ApiError(message, code, List.of());
    }
}
