package dev.slipway.cli.access;

import dev.slipway.cli.client.AccessApi;
import dev.slipway.cli.shell.Shell;
import picocli.CommandLine.Command;

/** {@code slipway token exchange}. */
@Command(
        name = "token exchange",
        description = "Exchange the OIDC token in SLIPWAY_TOKEN for one that lasts a whole job, and print that.")
final class ExchangeToken implements Runnable {
    private final Shell shell;

    ExchangeToken(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        shell.print(new AccessApi(shell).exchange().token() + "\n");
    }
}
