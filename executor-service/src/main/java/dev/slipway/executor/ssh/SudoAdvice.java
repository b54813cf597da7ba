package dev.slipway.executor.ssh;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.ForwardingContext;
import dev.slipway.executor.step.StepContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches a script's output for the complaints of its own sudo, and says which argument answers them. */
final class SudoAdvice extends ForwardingContext {
    private static final int OVERLAP = 80;
    private static final String TERMINAL = "The script's sudo wants a terminal. Set pty = true.";
    private static final String PASSWORD = "The script's sudo wants a password. Set sudo_password in the connection.";
    private static final String UNASKED = "The script's sudo wants a password, and did not ask for sudo_password."
            + " Call it as plain sudo, with no path and no -n, or set sudo = true.";
    private static final String WRONG = "The script's sudo refused the password. Check sudo_password.";
    private static final Map<String, String> COMPLAINTS = Map.of(
            "you must have a tty to run sudo", TERMINAL,
            "sudo: a terminal is required to read the password", PASSWORD,
            "sudo: no tty present and no askpass", PASSWORD,
            "sudo: a password is required", PASSWORD,
            "sudo: no password was provided", PASSWORD,
            " incorrect password attempt", WRONG);

    private final boolean hasPassword;
    private String recent = "";
    private @Nullable String advice;

    SudoAdvice(StepContext context, boolean hasPassword) {
        super(context);
        this.hasPassword = hasPassword;
    }

    @Override
    public void output(String text, long nextOffset) throws InterruptedException {
        super.output(text, nextOffset);
        String window = recent + text;
        recent = window.substring(Math.max(0, window.length() - OVERLAP));
        if (window.contains("sudo")) {
            COMPLAINTS.forEach((complaint, answer) -> {
                if (window.contains(complaint)) {
                    advice = hasPassword && answer.equals(PASSWORD) ? UNASKED : answer;
                }
            });
        }
    }

    /** A script whose last command succeeded has no error to carry the advice, so it gets a notice. */
    StepResult addTo(StepResult result) {
        ApiError error = result.error();
        if (advice == null) {
            return result;
        }
        if (error == null) {
            notice(advice);
            return result;
        }
        return result.withError(ApiError.of(error.code(), error.message() + " " + advice));
    }
}
