package dev.slipway.executor.control;

/** A wait ended because the step was cancelled, or ran out of time. */
public final class StoppedException extends Exception {
    private static final long serialVersionUID = 1;

    public enum Reason {
        CANCEL,
        TIMEOUT
    }

    private final Reason reason;

    public StoppedException(Reason reason) {
        super(reason.name());
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
