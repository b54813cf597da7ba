package dev.slipway.contracts.deployment;

/** A setting is missing or wrong. The message is for the operator, and holds no secret. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SettingException(String message) {
        super(message);
    }

    public SettingException(String message, Throwable cause) {
        super(message, cause);
    }
}
