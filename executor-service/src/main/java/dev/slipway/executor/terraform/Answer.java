package dev.slipway.executor.terraform;

import dev.slipway.executor.control.FailureException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a command ended.
 *
 * @param command such as {@code tofu apply}
 * @param text what it printed, masked
 */
record Answer(String command, int status, String text) {
    /** The exit status of a plan that has changes. */
    static final int CHANGES = 2;

    private static final Pattern ERROR = Pattern.compile("(?m)^Error: ");

    /** Not every command takes {@code -no-color}. */
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

    private static final Pattern NEEDS_INIT = Pattern.compile("Error: (?:Backend initialization required"
            + "|Backend configuration changed|Initialization required|Module not installed|Module source has changed"
            + "|Module version requirements have changed|Inconsistent dependency lock file|Missing required provider"
            + "|Required plugins are not installed|Could not load plugin|Failed to load plugin schemas"
            + "|.*: unavailable provider )");
    private static final Pattern LOCKED = Pattern.compile("(?m)^(?:.*: )?failed to lock state in Consul");
    private static final int LONGEST_ERROR = 8000;

    boolean succeeded() {
        return status == 0;
    }

    /** Whether it failed with these words, wherever the program has broken its lines. */
    boolean failedWith(String words) {
        return !succeeded() && error().replaceAll("\\s+", " ").contains(words);
    }

    /** It has then changed nothing. */
    boolean needsInit() {
        return status == 1 && NEEDS_INIT.matcher(error()).lookingAt();
    }

    /** Whether it could not even read the state, because another has the lock in Consul. */
    boolean foundLocked() {
        Matcher locked = LOCKED.matcher(error());
        return status == 1 && (ERROR.matcher(text).find() ? locked.lookingAt() : locked.find());
    }

    Answer orThrow() throws FailureException {
        if (!succeeded()) {
            throw failure();
        }
        return this;
    }

    FailureException failure() {
        String error = error();
        if (error.length() > LONGEST_ERROR) {
            error = error.startsWith("Error: ")
                    ? error.substring(0, LONGEST_ERROR) + "..."
                    : "..." + error.substring(error.length() - LONGEST_ERROR);
        }
        return new FailureException(
                "terraform_failed",
                command + " ended with exit status " + status + (error.isEmpty() ? "." : ".\n\n" + error));
    }

    /** From the first error on, or all if none is marked as one. */
    private String error() {
        String plain = COLOUR.matcher(text).replaceAll("");
        Matcher first = ERROR.matcher(plain);
        return plain.substring(first.find() ? first.start() : 0).strip();
    }

    @Override
    public String toString() {
        return command + ": " + status;
    }
}
