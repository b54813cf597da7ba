package dev.slipway.cli.tasks;

import dev.slipway.cli.shell.Words;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The task that a command is about. It is counted here, since a wrong count has an exit status of its own. */
final class NameArgument {
    @Parameters(paramLabel = "NAME", hideParamSyntax = true, description = "The task's name.")
    List<String> words = new ArrayList<>();

    String require() {
        if (words.size() != 1) {
            throw ExitStatus.MISSING_ARGUMENT.because("The command takes the name of one task, and was given "
                    + Words.count(words.size(), "argument") + ".");
        }
        return words.getFirst();
    }
}
