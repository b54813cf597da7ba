package dev.slipway.cli.project;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.configuration.blocks.Variable;
import java.util.Optional;
import java.util.function.Supplier;

/** Asks at the terminal for a variable's value. */
public final class VariablePrompt {
    private final Shell shell;
    private final Style style;

    public VariablePrompt(Shell shell, Style style) {
        this.shell = shell;
        this.style = style;
    }

    /** Nothing, where no one is there to answer. */
    public Optional<String> ask(Variable variable) {
        if (!shell.attended()) {
            return Optional.empty();
        }
        String description = variable.description() == null
                ? ""
                : "  " + Printable.text(variable.description()).strip() + "\n";
        Supplier<Optional<String>> question = () -> {
            shell.err()
                    .print(style.bold("var." + variable.name()) + "\n" + description + "\n  "
                            + style.bold("Enter a value:") + " ");
            shell.err().flush();
            return shell.readLine();
        };
        Optional<String> answer = variable.sensitive() ? shell.terminal().hidingInput(question) : question.get();
        shell.err().println(variable.sensitive() || answer.isEmpty() ? "\n" : "");
        return answer;
    }
}
