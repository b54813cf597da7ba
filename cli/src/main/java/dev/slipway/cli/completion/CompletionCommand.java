package dev.slipway.cli.completion;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway completion}. */
@Command(name = "completion", description = "Print the script with which a shell completes commands and flags.")
public final class CompletionCommand implements Runnable {
    private final Shell shell;
    private final List<String> names;
    private final Function<String, Object> create;

    @Parameters(paramLabel = "SHELL", description = "bash, zsh or fish.")
    String kind = "";

    /** {@code create} makes the command of a name. */
    public CompletionCommand(Shell shell, List<String> names, Function<String, Object> create) {
        this.shell = shell;
        this.names = names;
        this.create = create;
    }

    @Override
    public void run() {
        Function<List<Entry>, String> script = switch (kind) {
            case "bash" -> Scripts::bash;
            case "zsh" -> Scripts::zsh;
            case "fish" -> Scripts::fish;
            default ->
                throw new CommandException("There is completion for bash, zsh and fish, not for \"" + kind + "\".");
        };
        shell.print(
                script.apply(names.stream().map(name -> Entry.of(name, create)).toList()));
    }
}
