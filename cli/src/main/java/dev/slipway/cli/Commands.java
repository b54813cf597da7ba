package dev.slipway.cli;

import dev.slipway.cli.access.AuditCommand;
import dev.slipway.cli.access.TokenCommands;
import dev.slipway.cli.commands.ApplyCommand;
import dev.slipway.cli.commands.ApproveCommand;
import dev.slipway.cli.commands.CancelCommand;
import dev.slipway.cli.commands.DestroyCommand;
import dev.slipway.cli.commands.LogsCommand;
import dev.slipway.cli.commands.OutputCommand;
import dev.slipway.cli.commands.PlanCommand;
import dev.slipway.cli.commands.ResumeCommand;
import dev.slipway.cli.commands.RunsCommand;
import dev.slipway.cli.commands.ShowCommand;
import dev.slipway.cli.commands.UiCommand;
import dev.slipway.cli.commands.ValidateCommand;
import dev.slipway.cli.commands.VersionCommand;
import dev.slipway.cli.completion.CompletionCommand;
import dev.slipway.cli.console.ConsoleCommand;
import dev.slipway.cli.demo.DemoCommand;
import dev.slipway.cli.local.BackupCommand;
import dev.slipway.cli.local.StopCommand;
import dev.slipway.cli.services.ServiceCommands;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.start.StartCommand;
import dev.slipway.cli.state.StateCommands;
import dev.slipway.cli.state.TaintCommand;
import dev.slipway.cli.tasks.TaskCommands;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.List;
import java.util.Set;

/** Every command by name. Only the one that is asked for is built, since picocli's reflection is slow to start. */
final class Commands {
    static final List<String> NAMES = List.of(
            "validate",
            "console",
            "plan",
            "apply",
            "destroy",
            "resume",
            "output",
            "state",
            "taint",
            "untaint",
            "services",
            "runs",
            "show",
            "logs",
            "approve",
            "cancel",
            "ui",
            "start",
            "task",
            "token",
            "audit",
            "stop",
            "backup",
            "restore",
            "demo",
            "completion",
            "version");

    private Commands() {}

    /** How many of the arguments make up the command's name. */
    static int wordsInName(List<String> arguments) {
        return arguments.size() > 1
                        && Set.of("state", "services", "task", "token").contains(arguments.getFirst())
                        && !arguments.get(1).startsWith("-")
                ? 2
                : 1;
    }

    static Object create(String name, Shell shell) {
        if (name.startsWith("state ")) {
            return StateCommands.create(name.substring("state ".length()), shell);
        }
        if (name.startsWith("services ")) {
            return ServiceCommands.create(name.substring("services ".length()), shell);
        }
        if (name.startsWith("task ")) {
            return TaskCommands.create(name.substring("task ".length()), shell);
        }
        if (name.startsWith("token ")) {
            return TokenCommands.create(name.substring("token ".length()), shell);
        }
        return switch (name) {
            case "services" -> new ServiceCommands();
            case "validate" -> new ValidateCommand(shell);
            case "console" -> new ConsoleCommand(shell);
            case "plan" -> new PlanCommand(shell);
            case "apply" -> new ApplyCommand(shell);
            case "destroy" -> new DestroyCommand(shell);
            case "resume" -> new ResumeCommand(shell);
            case "output" -> new OutputCommand(shell);
            case "state" -> new StateCommands();
            case "taint" -> new TaintCommand(shell);
            case "untaint" -> new TaintCommand.Untaint(shell);
            case "runs" -> new RunsCommand(shell);
            case "show" -> new ShowCommand(shell);
            case "logs" -> new LogsCommand(shell);
            case "approve" -> new ApproveCommand(shell);
            case "cancel" -> new CancelCommand(shell);
            case "ui" -> new UiCommand(shell);
            case "start" -> new StartCommand(shell);
            case "task" -> new TaskCommands();
            case "token" -> new TokenCommands();
            case "audit" -> new AuditCommand(shell);
            case "stop" -> new StopCommand();
            case "backup" -> new BackupCommand(shell);
            case "restore" -> new BackupCommand.Restore(shell);
            case "demo" -> new DemoCommand();
            case "completion" -> new CompletionCommand(shell, NAMES, other -> create(other, shell));
            case "version" -> new VersionCommand(shell);
            default -> throw new CommandException(unknown(name));
        };
    }

    private static String unknown(String name) {

        if (name.equals("init")) {
            return "Slipway needs no \"init\". Begin with \"slipway plan\" or \"slipway apply\".";
        }
        if (name.equals("refresh")) {
            return "Slipway has no \"refresh\". Use \"slipway apply -refresh-only\".";
        }
        if (name.equals("import")) {
            return "Slipway has no \"import\". Write an import block, and apply it.";
        }
        if (name.matches("(?s)--?chdir(=.*)?")) {
            return "Slipway has no -chdir. Give the directory last, as in \"slipway apply DIR\".";
        }
        if (name.startsWith("-")) {
            return "The command comes first and its flags after it, as in \"slipway apply -stack NAME DIR\".";
        }
        return "There is no command \"" + name + "\"." + Suggestions.didYouMean(name, NAMES) + " See \"slipway help\".";
    }
}
