package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskResponse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code slipway task update}. */
@Command(name = "task update", description = "Change a task in place, and apply it if its plan has changes.")
final class UpdateTask implements Runnable {
    private final Shell shell;

    @Mixin
    TaskFileOption file = new TaskFileOption();

    @Mixin
    Approval approval = new Approval();

    @Mixin
    AddressOptions address = new AddressOptions();

    UpdateTask(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        TaskFileOption.Prepared task = file.prepare(shell, address);
        TaskApi tasks = task.tasks();
        TaskRequest request = task.request();
        String name = request.task().name();
        shell.err().println("Planning the task " + name + "...");
        TaskResponse.Inspection plan = tasks.inspectUpdate(request);
        Approval.show(shell, plan);
        boolean applies = plan.changesPresent() && request.task().wantsEnabled();
        if (applies) {
            if (!approval.ofPlan(shell, "Update and apply the task " + name + "?")) {
                return;
            }
            shell.err().println("Applying the task " + name + ". That goes on if this command is ended.");
        }
        task.writeFiles().run();
        tasks.update(request, applies ? TaskApi.Run.NOW : TaskApi.Run.NONE);
        shell.print("Task '" + name + "' updated.\n");
    }
}
