package dev.slipway.standalone.machine;

/** A reason not to start that the user can act on. It is shown as its message alone. */
public final class StartException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StartException(String message) {
        super(message);
    }

    public StartException(String message, Throwable cause) {
        super(message, cause);
    }
}
