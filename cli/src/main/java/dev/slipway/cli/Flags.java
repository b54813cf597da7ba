package dev.slipway.cli;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Words;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Brings a command's flags to their one-dash form, and refuses those that it does not have. */
final class Flags {
    private static final Set<String> RUN_COMMANDS = Set.of("plan", "apply", "destroy", "resume");

    /** Terraform's flags whose job is done in another way here. */
    private static final Map<String, String> INSTEAD = Map.of(
            "-out", "The server keeps the plan: use \"apply -detach\", then \"show\" and \"approve\".",
            "-state", "The server keeps the state: choose one with -stack.",
            "-state-out", "The server keeps the state: \"slipway state pull\" prints it.",
            "-backup", "The server keeps the state: \"slipway state pull\" prints a copy.",
            "-generate-config-out", "Write a resource block for each import block.",
            "-exclude", "Name what the run is to cover with -target.");

    private Flags() {}

    static List<String> normalise(CommandSpec command, List<String> arguments) {
        List<String> result = new ArrayList<>();
        Iterator<String> rest = arguments.iterator();
        while (rest.hasNext()) {
            String argument = rest.next();
            if (argument.equals("--")) {
                result.add(argument);
                rest.forEachRemaining(result::add);
            } else if (argument.length() > 1 && argument.startsWith("-")) {
                String flag = argument.startsWith("--") ? argument.substring(1) : argument;
                int equals = flag.indexOf('=');
                OptionSpec option = find(command, equals < 0 ? flag : flag.substring(0, equals));
                result.add(flag);
                if (equals < 0 && option.arity().min() > 0 && rest.hasNext()) {
                    result.add(rest.next());
                }
            } else {
                result.add(argument);
            }
        }
        return result;
    }

    static boolean truth(String text) {
        return Words.truth(text)
                .orElseThrow(() -> new TypeConversionException("'" + text + "' is neither true nor false"));
    }

    private static OptionSpec find(CommandSpec command, String name) {
        OptionSpec option = command.optionsMap().get(name);
        if (option != null) {
            return option;
        }
        if (RUN_COMMANDS.contains(command.name()) && INSTEAD.containsKey(name)) {
            throw new CommandException(command.name() + " has no flag " + name + ". " + INSTEAD.get(name));
        }
        throw new CommandException(command.name() + " has no flag " + name + "."
                + Suggestions.didYouMean(name, command.optionsMap().keySet()) + " See \"slipway " + command.name()
                + " -help\".");
    }
}
