package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code remote-exec} provisioner: scripts that run in order until one fails. */
public record RunScripts(Connection connection, List<Script> scripts, boolean sudo, boolean pty, boolean failFast)
        implements RemoteWork {
    /** It has either the {@code text} of the inline commands, or the {@code path} of a file in the run's bundle. A {@code live} one is read from the run's directory as that is now. */
    public record Script(@Nullable String text, @Nullable String path, boolean live) {}

    @Override
    public RunScripts over(Connection other) {
        return new RunScripts(other, scripts, sudo, pty, failFast);
    }
}
