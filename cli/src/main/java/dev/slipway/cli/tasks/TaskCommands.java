package dev.slipway.cli.tasks;

import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code slipway task}, which by itself only points to the commands that begin with that word. */
@Command(
        name = "task",
        customSynopsis = "task create|update|enable|disable|delete|list|events [FLAGS] [NAME]",
        description = {
            "Create, change, delete or list the tasks that a catalog drives.",
            "\"slipway task COMMAND -help\" lists a command's flags."
        })
public final class TaskCommands implements Runnable {
    private static final List<String> NAMES =
            List.of("create", "update", "enable", "disable", "delete", "list", "events");
    private static final String CHOICE = "The commands are " + String.join(", ", NAMES) + ".";

    /** The command that follows the word {@code task}. */
    public static Object create(String name, Shell shell) {
        return switch (name) {
            case "create" -> new CreateTask(shell);
            case "update" -> new UpdateTask(shell);
            case "enable" -> new EnableTask(shell);
            case "disable" -> new DisableTask(shell);
            case "delete" -> new DeleteTask(shell);
            case "list" -> new ListTasks(shell);
            case "events" -> new ListEvents(shell);
            default ->
                throw ExitStatus.MISSING_ARGUMENT.because("There is no command \"task " + name + "\"."
                        + Suggestions.didYouMean(name, NAMES) + " " + CHOICE);
        };
    }

    @Override
    public void run() {
        throw ExitStatus.MISSING_ARGUMENT.because("\"task\" needs a command after it. " + CHOICE);
    }
}
