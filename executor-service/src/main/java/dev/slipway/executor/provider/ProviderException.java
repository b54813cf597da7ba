package dev.slipway.executor.provider;

/** A provider's refusal or failure, in words for the user. */
public final class ProviderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String code;

    public ProviderException(String code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public String code() {
        return code;
    }
}
