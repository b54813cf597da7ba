package dev.slipway.hcl.value;

/** A value does not fit a type. Neither the path nor the reason reveals anything sensitive. */
public final class ConversionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String path;
    private final String reason;

    ConversionException(String path, String reason) {
        super(path.isEmpty() ? reason : "at " + path + ": " + reason, null, false, false);
        this.path = path;
        this.reason = reason;
    }

    /** Where in the value, such as {@code [0].port}; empty for the value itself. */
    public String path() {
        return path;
    }

    /** A phrase such as "a number is required". */
    public String reason() {
        return reason;
    }

    ConversionException under(String step) {
        return new ConversionException(step + path, reason);
    }
}
