package dev.slipway.executor.ssh.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Turns a greeted shell into root's. The password is sent only at sudo's prompt, and only once. */
public final class Sudo {
    private final Shell shell;
    private final @Nullable String password;
    private final Watch watch;
    private final Instant limit;

    public Sudo(Shell shell, @Nullable String password, Watch watch, Instant limit) {
        this.shell = shell;
        this.password = password;
        this.watch = watch;
        this.limit = limit;
    }

    public static void check(@Nullable String password) throws FailureException {
        if (password != null && password.chars().anyMatch(unit -> unit == '\n' || unit == '\r' || unit == 0)) {
            throw new FailureException(
                    "bad_connection", "sudo_password has a line end in it. If it comes from a file, use chomp().");
        }
    }

    /** Returns the new shell's greeting, or nothing if the user is root already. */
    public Optional<Shell.Greeting> elevate()
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        return elevate(false);
    }

    private Optional<Shell.Greeting> elevate(boolean inTerminal)
            throws IOException, FailureException, TimeoutException, StoppedException, InterruptedException {
        Remarks remarks = new Remarks();
        byte[] request = Shell.whole("sw_elevate " + (password == null ? "-n" : "-S") + (inTerminal ? " tty" : ""));
        Answer answer = exchange(request, remarks);
        if (answer.is("password") && password != null) {
            // What came before the prompt is sudo's lecture.
            remarks = new Remarks();
            answer = exchange((password + "\n").getBytes(UTF_8), remarks);
        }
        String said = remarks.text();
        String lower = said.toLowerCase(Locale.ROOT);
        return switch (answer.word()) {
            case "root" -> Optional.empty();
            case "elevated" -> Optional.of(shell.greetAsRoot(watch, limit));
            case "missing" -> throw failure("The step needs root, but the host has no sudo. Log in as root.");
            case "password" -> throw failure("sudo refused the connection's sudo_password.");
            case "terminal" ->
                throw failure("sudo wants a terminal (requiretty), and the host has neither script nor python3 to make"
                        + " one, as pty does. Install one of them, or turn requiretty off for this user.");
            case "refused" -> {
                if (!inTerminal && (lower.contains(" tty") || lower.contains("terminal"))) {
                    yield elevate(true);
                }
                throw failure(
                        password == null && lower.matches(".*(password|authentication).*")
                                ? "sudo wants a password. Set sudo_password in the connection. It said: " + said
                                : "sudo refused to run /bin/sh as root: " + said);
            }
            default -> throw answer.unexpected();
        };
    }

    private Answer exchange(byte[] bytes, Remarks remarks)
            throws IOException, TimeoutException, StoppedException, InterruptedException {
        shell.write(bytes, bytes.length, watch);
        return shell.next(remarks, watch, limit).orElseThrow(TimeoutException::new);
    }

    private static FailureException failure(String message) {
        return new FailureException("sudo_failed", message);
    }
}
