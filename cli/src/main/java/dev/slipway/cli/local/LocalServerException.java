package dev.slipway.cli.local;

import dev.slipway.cli.shell.CommandException;

/** The local server or a sandbox host could not be started or stopped. The message is for the user. */
public final class LocalServerException extends CommandException {
    private static final long serialVersionUID = 1L;

    public LocalServerException(String message) {
        super(message);
    }

    public LocalServerException(String message, Throwable cause) {
        super(message, cause);
    }
}
