package dev.slipway.cli.commands;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Callback;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that asks for a callback. Its secret is no flag, since others can read a process's arguments. */
final class CallbackOption {
    private static final String SECRET = "SLIPWAY_CALLBACK_SECRET";

    @Option(
            names = "-callback",
            paramLabel = "URL",
            description = "Have the server post the run there when it ends, signed with " + SECRET + ".")
    @Nullable
    String url;

    @Nullable
    Callback of(Shell shell) {
        return url == null
                ? null
                : new Callback(
                        url,
                        shell.variable(SECRET)
                                .orElseThrow(() -> new CommandException(
                                        "-callback needs a secret to sign with. Set " + SECRET + ".")));
    }
}
