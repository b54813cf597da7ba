package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.tasks.TaskResponse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code slipway task enable}. */
@Command(name = "task enable", description = "Enable a task, and apply it if its plan has changes.")
final class EnableTask implements Runnable {
    private final Shell shell;

    @Mixin
    NameArgument task = new NameArgument();

    @Mixin
    Approval approval = new Approval();

    @Mixin
    AddressOptions address = new AddressOptions();

    EnableTask(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String name = task.require();
        TaskApi tasks = address.connect(shell).tasks();
        shell.err().println("Planning the task " + name + "...");
        TaskResponse.Inspection plan = tasks.inspectEnabled(name);
        Approval.show(shell, plan);
        if (plan.changesPresent()) {
            if (!approval.ofPlan(shell, "Enable and apply the task " + name + "?")) {
                return;
            }
            shell.err().println("Applying the task " + name + ". That goes on if this command is ended.");
        }
        tasks.setEnabled(name, true, plan.changesPresent() ? TaskApi.Run.NOW : TaskApi.Run.NONE);
        shell.print("Task '" + name + "' enabled.\n");
    }
}
