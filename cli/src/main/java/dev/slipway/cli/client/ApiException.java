package dev.slipway.cli.client;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.api.ApiError;
import java.net.HttpURLConnection;

/** The server's refusal of a request. */
public final class ApiException extends CommandException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final transient ApiError error;

    ApiException(int status, ApiError error) {
        super(error.message());
        this.status = status;
        this.error = error;
    }

    public boolean notFound() {
        return status == HttpURLConnection.HTTP_NOT_FOUND;
    }

    public boolean conflict() {
        return status == HttpURLConnection.HTTP_CONFLICT;
    }

    /** Whether the request was well formed, and what it describes is not valid. */
    public boolean unprocessable() {
        return status == 422;
    }

    public ApiError error() {
        return error;
    }
}
