package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.tasks.TaskRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code slipway task create}. */
@Command(name = "task create", description = "Plan a new task, ask, and then create and apply it.")
final class CreateTask implements Runnable {
    private final Shell shell;

    @Mixin
    TaskFileOption file = new TaskFileOption();

    @Mixin
    Approval approval = new Approval();

    @Mixin
    AddressOptions address = new AddressOptions();

    CreateTask(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        TaskFileOption.Prepared task = file.prepare(shell, address);
        TaskApi tasks = task.tasks();
        TaskRequest request = task.request();
        String name = request.task().name();
        shell.err().println("Planning the task " + name + "...");
        Approval.show(shell, tasks.inspectNew(request));
        if (approval.ofPlan(shell, "Create and apply the task " + name + "?")) {
            task.writeFiles().run();
            shell.err().println("Applying the task " + name + ". That goes on if this command is ended.");
            tasks.create(request);
            shell.print("Task '" + name + "' created.\n");
        }
    }
}
