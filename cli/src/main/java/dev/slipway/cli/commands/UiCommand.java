package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.access.SignInLink;
import picocli.CommandLine.Command;

/** {@code slipway ui}. The code is in the link's fragment, which a browser sends to no server and so to no log. */
@Command(name = "ui", description = "Print a one-time link that signs a browser in to the dashboard.")
public final class UiCommand implements Runnable {
    private final Shell shell;

    public UiCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Api api = Api.of(shell);
        SignInLink link = api.signInLink();
        shell.err().println("Open this link within two minutes. It signs one browser in, with your token's rights.");
        shell.print(api.address() + "/ui/#code=" + link.code() + "\n");
    }
}
