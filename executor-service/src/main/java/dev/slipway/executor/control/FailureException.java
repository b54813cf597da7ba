package dev.slipway.executor.control;

/** An expected failure that another try would not mend. Its message is for the user. */
public final class FailureException extends Exception {
    private static final long serialVersionUID = 1;

    private final String code;

    public FailureException(String code, String message) {
        super(message);
        this.code = code;
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
