package dev.slipway.cli.tasks;

import dev.slipway.cli.shell.CommandException;

/** What {@code start} and {@code task} exit with. The numbers are Consul-Terraform-Sync's. */
public enum ExitStatus {
    OK(0),
    ERROR(11),
    /** A signal's work was not done in time. */
    INTERRUPTED(12),
    MISSING_ARGUMENT(13),
    BAD_FLAGS(14),
    BAD_CONFIGURATION(15),
    NO_TERRAFORM(16);

    private static final class Failure extends CommandException {
        private static final long serialVersionUID = 1L;

        private final ExitStatus status;

        Failure(ExitStatus status, String message) {
            super(message);
            this.status = status;
        }
    }

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    public static ExitStatus of(Throwable failure) {
        return failure instanceof Failure known ? known.status : ERROR;
    }

    public int code() {
        return code;
    }

    /** An error that ends the command with this status. */
    public CommandException because(String message) {
        return new Failure(this, message);
    }
}
