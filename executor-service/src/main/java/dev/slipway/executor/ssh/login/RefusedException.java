package dev.slipway.executor.ssh.login;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One try to reach a host failed, in a way that may pass: a new machine may still be starting, or installing keys. */
public final class RefusedException extends IOException {
    public static final String UNREACHABLE = "host_unreachable";

    private static final long serialVersionUID = 1;
    private static final int LONGEST_QUOTE = 200;

    private final String code;

    /** The cause is a clause for the user, with no full stop. */
    public RefusedException(String code, String cause) {
        super(cause);
        this.code = code;
    }

    public static RefusedException unreachable(String cause) {
        return new RefusedException(UNREACHABLE, cause);
    }

    public static RefusedException of(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof RefusedException refusal) {
            return refusal;
        }
        return unreachable(root.getMessage() == null ? "the connection was closed" : root.getMessage());
    }

    /** A server's own words, made fit for one line of a message. */
    static String quoted(@Nullable String text) {
        String line = String.valueOf(text).replaceAll("\\p{Cc}+", " ").strip();
        return line.substring(0, Math.min(line.length(), LONGEST_QUOTE));
    }

    public boolean isUnreachable() {
        return code.equals(UNREACHABLE);
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
