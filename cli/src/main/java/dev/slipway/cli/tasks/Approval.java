package dev.slipway.cli.tasks;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.tasks.TaskResponse;
import picocli.CommandLine.Option;

/** The question before a change. Saying no is not an error. */
final class Approval {
    @Option(names = "-auto-approve", description = "Do not ask.")
    boolean automatic;

    static void show(Shell shell, TaskResponse.Inspection inspection) {
        shell.print(Printable.text(inspection.plan()).strip() + "\n\n");
    }

    /** After a plan has been shown. */
    boolean ofPlan(Shell shell, String question) {
        return of(shell, question + " It is planned again from the catalog as it is then, so the actions may differ.");
    }

    boolean of(Shell shell, String question) {
        if (automatic) {
            return true;
        }
        shell.err().print(Printable.line(question) + "\nOnly 'yes' approves.\n\nEnter a value: ");
        shell.err().flush();
        String answer = shell.readLine().orElse(null);
        shell.err().println();
        if (answer == null) {
            throw new CommandException(
                    "The input ended before an answer, so nothing was changed. -auto-approve skips the question.");
        }
        if (!answer.strip().equals("yes")) {
            shell.err().println("Cancelled. Nothing was changed.");
            return false;
        }
        return true;
    }
}
