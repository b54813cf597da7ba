package dev.slipway.cli.access;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code slipway token}, which by itself only points to the commands that begin with that word. */
@Command(
        name = "token",
        customSynopsis = "token create|list|revoke|exchange [FLAGS] [ARGUMENT]",
        description = {"Create, list or revoke tokens.", "\"slipway token COMMAND -help\" lists a command's flags."})
public final class TokenCommands implements Runnable {
    private static final List<String> NAMES = List.of("create", "list", "revoke", "exchange");
    private static final String CHOICE = "The commands are " + String.join(", ", NAMES) + ".";

    /** The command that follows the word {@code token}. */
    public static Object create(String name, Shell shell) {
        return switch (name) {
            case "create" -> new CreateToken(shell);
            case "list" -> new ListTokens(shell);
            case "revoke" -> new RevokeToken(shell);
            case "exchange" -> new ExchangeToken(shell);
            default ->
                throw new CommandException("There is no command \"token " + name + "\"."
                        + Suggestions.didYouMean(name, NAMES) + " " + CHOICE);
        };
    }

    @Override
    public void run() {
        throw new CommandException("\"token\" needs a command after it. " + CHOICE);
    }
}
