package dev.slipway.contracts.work;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code local-exec} provisioner.
 *
 * @param interpreter the program and the arguments that come before the command; empty for the default
 * @param environment laid over the caller's
 * @param quiet the command is not shown
 */
public record RunLocal(
        String command,
        List<String> interpreter,
        @Nullable String workingDirectory,
        Map<String, String> environment,
        boolean quiet)
        implements Work {
    @Override
    public String toString() {
        return "RunLocal";
    }
}
