package dev.slipway.cli.access;

import dev.slipway.cli.client.AccessApi;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.access.Standing;
import dev.slipway.contracts.access.TokenText;
import dev.slipway.contracts.access.TokenView;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway token revoke}. */
@Command(name = "token revoke", description = "Revoke a token, and end the sessions that it has opened.")
final class RevokeToken implements Runnable {
    private final Shell shell;

    @Parameters(paramLabel = "TOKEN", description = "Its id, its name, or the token itself.")
    String wanted = "";

    RevokeToken(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        AccessApi api = new AccessApi(shell);
        TokenView token = api.revoke(TokenText.idOf(wanted).orElseGet(() -> find(api.tokens(true))));
        shell.err().println("Revoked " + Printable.line(token.name()) + " (" + token.id() + ").");
    }

    /** The refusal does not quote the argument, which may be a secret. */
    private String find(List<TokenView> tokens) {
        if (tokens.stream().anyMatch(token -> token.id().equals(wanted))) {
            return wanted;
        }
        List<String> named = tokens.stream()
                .filter(token -> token.name().equals(wanted) && token.status() == Standing.ACTIVE)
                .map(TokenView::id)
                .toList();
        return switch (named.size()) {
            case 1 -> named.getFirst();
            case 0 -> throw new CommandException("No active token has that id or name. See \"slipway token list\".");
            default ->
                throw new CommandException(
                        "Several tokens have that name. Give one of the ids: " + Words.some(named, 10) + ".");
        };
    }
}
