package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.tasks.Firing;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway task delete}. */
@Command(name = "task delete", description = "Delete a task. Its resources stay, unless -destroy is given.")
final class DeleteTask implements Runnable {
    private final Shell shell;

    @Mixin
    NameArgument task = new NameArgument();

    @Option(names = "-destroy", description = "Destroy the task's resources first, and wait for that.")
    boolean destroy;

    @Mixin
    Approval approval = new Approval();

    @Mixin
    AddressOptions address = new AddressOptions();

    DeleteTask(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String name = task.require();
        TaskApi tasks = address.connect(shell).tasks();
        tasks.require(name);
        String question = destroy
                ? "Destroy every resource of the task " + name + ", and delete it? That cannot be undone."
                : "Delete the task " + name + "? Its resources and its state stay.";
        if (!approval.of(shell, question)) {
            return;
        }
        Optional<String> destruction = tasks.delete(name, destroy);
        if (destruction.isPresent()) {
            shell.err()
                    .println("Destroying the resources of the task " + name
                            + ". That goes on if this command is ended.");
            requireSuccess(tasks.awaitEnd(destruction.get()));
        }
        shell.print("Task '" + name + "' deleted"
                + (destroy ? ", and its resources destroyed.\n" : ". If it is running, that run finishes first.\n"));
    }

    private static void requireSuccess(Firing destruction) {
        ApiError error = destruction.error();
        if (error != null) {
            throw new CommandException(
                    "The destroy failed, so the task " + destruction.task() + " stays, disabled. " + error.message()
                            + destruction
                                    .lastRun()
                                    .map(run -> "\nThe details: slipway show " + run)
                                    .orElse(""));
        }
    }
}
