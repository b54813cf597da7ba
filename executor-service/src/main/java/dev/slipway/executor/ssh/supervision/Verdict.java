package dev.slipway.executor.ssh.supervision;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a service's script has to say, beyond plain success. It travels as the exit status, which the journal keeps for
 * an executor that takes the step over, and which no masking can change.
 */
enum Verdict {
    NO_SYSTEMD(
            70,
            null,
            "will not return after a reboot, because this host does not offer systemd. A script supervises it until"
                    + " then."),
    NO_LINGERING(
            71,
            null,
            "will not return after a reboot, because this user may not keep systemd running between logins. A script"
                    + " supervises it until then. Set sudo = true, or have root run \"loginctl enable-linger\" for the"
                    + " user."),
    OLD_GROUPS(
            72,
            null,
            "lacks a group that the user has gained since the user's systemd started. It gets the group when the host"
                    + " reboots."),
    DIED(80, "service_failed", "ended before it was ready, and is left stopped. The step's output has its last lines."),
    LEFT(
            81,
            "service_failed",
            "ended with exit status 0 before it was ready, and is left stopped. Its command must stay in the"
                    + " foreground."),
    LATE(
            82,
            "service_not_ready",
            "was not ready within {timeout}, and was stopped. The step's output has its last lines."),
    TAKEN(
            83,
            "service_not_ready",
            "was not ready within {timeout}, and was stopped. Another process had port {port} before it started, and"
                    + " still has."),
    UNWELL(
            84,
            "service_not_ready",
            "is unchanged and was running, but did not pass its ready check. It was left as it is. The step's output"
                    + " has its last lines."),
    ABSENT(85, "service_absent", "is not installed on this host."),
    NO_TOOL(
            86,
            "service_failed",
            "was not started, because the host has nothing to make its ready check with. Install {tools}, or give"
                    + " ready a command."),
    NO_DIRECTORY(87, "service_failed", "was not started, because its working_dir is missing or cannot be entered."),
    DOOMED(
            88,
            "service_failed",
            "was not started, because this host ends the user's processes at logout (KillUserProcesses) and denies"
                    + " lingering. Set sudo = true, or have root run \"loginctl enable-linger\" for the user."),
    UNSTOPPABLE(89, "service_failed", "has processes that could not be ended."),
    HOST(90, "service_failed", "could not be set up or removed. The step's output has the host's reason.");

    private final int status;
    private final @Nullable String code;
    private final String text;

    Verdict(int status, @Nullable String code, String text) {
        this.status = status;
        this.code = code;
        this.text = text;
    }

    static Optional<Verdict> of(@Nullable Integer status) {
        return Arrays.stream(values())
                .filter(verdict -> status != null && verdict.status == status)
                .findFirst();
    }

    /** Gives the shell code a name for the status. */
    String assignment() {
        return "sv_exit_" + name().toLowerCase(Locale.ROOT) + "=" + status;
    }

    /** Empty if the step succeeds, and the text is a notice. */
    Optional<String> errorCode() {
        return Optional.ofNullable(code);
    }

    /** The rest of a sentence that begins with the service's name. */
    String text() {
        return text;
    }
}
