package dev.slipway.cli.services;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code slipway services}, which by itself only points to the commands that begin with that word. */
@Command(
        name = "services",
        customSynopsis = "services list|logs|restart|stop [FLAGS] [NAME]",
        description = {
            "List, restart or stop a stack's services on their hosts, or show their logs.",
            "\"slipway services COMMAND -help\" lists a command's flags."
        })
public final class ServiceCommands implements Runnable {
    private static final List<String> NAMES = List.of("list", "logs", "restart", "stop");
    private static final String CHOICE = "The commands are " + String.join(", ", NAMES) + ".";

    /** The command that follows the word {@code services}. */
    public static Object create(String name, Shell shell) {
        return switch (name) {
            case "list" -> new ListServices(shell);
            case "logs" -> new ServiceLogs(shell);
            case "restart" -> new ServiceCommand.Restart(shell);
            case "stop" -> new ServiceCommand.Stop(shell);
            default ->
                throw new CommandException("There is no command \"services " + name + "\"."
                        + Suggestions.didYouMean(name, NAMES) + " " + CHOICE);
        };
    }

    @Override
    public void run() {
        throw new CommandException("\"services\" needs a command after it. " + CHOICE);
    }
}
