package dev.slipway.contracts.consul;

/** Consul gave no usable answer. The message is for the user. */
public final class ConsulException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean passing;

    public ConsulException(String message, boolean passing) {
        super(message, null, false, false);
        this.passing = passing;
    }

    /** Whether asking again may help, as it does not with a bad filter or token. */
    public boolean passing() {
        return passing;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
