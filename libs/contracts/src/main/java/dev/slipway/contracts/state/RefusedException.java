package dev.slipway.contracts.state;

import dev.slipway.contracts.api.ApiError;

/** A request was not carried out. It has the HTTP status and the error to answer with. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final transient ApiError error;

    public RefusedException(int status, ApiError error) {
        super(error.message(), null, false, false);
        this.status = status;
        this.error = error;
    }

    public RefusedException(int status, String code, String message) {
        this(status, ApiError.of(code, message));
    }

    public int status() {
        return status;
    }

    public ApiError error() {
        return error;
    }

    /** Whether the same request may succeed later. */
    public boolean passing() {
        return status >= 500;
    }
}
