package dev.slipway.cli.commands;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.configuration.provisioners.Durations;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Terraform's flags for the state's lock. Here the stack's queue is the lock. */
final class LockOptions {
    @Option(names = "-lock", hidden = true)
    boolean lock = true;

    @Option(
            names = "-lock-timeout",
            paramLabel = "DURATION",
            description = "Give up if another run keeps the stack for this long. By default there is no limit.")
    @Nullable
    String timeout;

    /** Checks the flags, and gives the longest wait for the stack. */
    Optional<Duration> patience(boolean detach) {
        if (timeout == null) {
            return Optional.empty();
        }
        if (detach) {
            throw new CommandException("-lock-timeout needs the CLI to wait, and -detach does not. Use one of them.");
        }
        return Optional.of(Durations.parse(timeout)
                .orElseThrow(() -> new CommandException(
                        "-lock-timeout takes a duration such as 90s or 5m, not \"" + timeout + "\".")));
    }

    Optional<String> warning() {
        return lock
                ? Optional.empty()
                : Optional.of("-lock=false has no effect: the runs of a stack always wait for each other.");
    }
}
