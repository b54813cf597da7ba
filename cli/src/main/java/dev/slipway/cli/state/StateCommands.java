package dev.slipway.cli.state;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code slipway state}, which by itself only points to the commands that begin with that word. */
@Command(
        name = "state",
        customSynopsis = "state list|show|pull|push|rm|mv [FLAGS] [ARGUMENT...]",
        description = {
            "List, show, pull, push, forget or move what a stack's state holds.",
            "\"slipway state COMMAND -help\" lists a command's flags."
        })
public final class StateCommands implements Runnable {
    private static final List<String> NAMES = List.of("list", "show", "pull", "push", "rm", "mv");
    private static final String CHOICE = "The commands are " + String.join(", ", NAMES) + ".";

    /** The command that follows the word {@code state}. */
    public static Object create(String name, Shell shell) {
        return switch (name) {
            case "list" -> new ListCommand(shell);
            case "show" -> new ShowObjectCommand(shell);
            case "pull" -> new PullCommand(shell);
            // The shell's own input is text, and a state may come as UTF-16.
            case "push" -> new PushCommand(shell, System.in);
            case "rm" -> new RemoveCommand(shell);
            case "mv" -> new MoveCommand(shell);
            default ->
                throw new CommandException("There is no command \"state " + name + "\"."
                        + Suggestions.didYouMean(name, NAMES) + " " + CHOICE);
        };
    }

    @Override
    public void run() {
        throw new CommandException("\"state\" needs a command after it. " + CHOICE);
    }
}
