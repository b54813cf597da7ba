package dev.slipway.cli.tasks;

import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.shell.Shell;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code slipway task disable}. */
@Command(name = "task disable", description = "Keep a task from running until it is enabled again.")
final class DisableTask implements Runnable {
    private final Shell shell;

    @Mixin
    NameArgument task = new NameArgument();

    @Mixin
    AddressOptions address = new AddressOptions();

    DisableTask(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String name = task.require();
        address.connect(shell).tasks().setEnabled(name, false, TaskApi.Run.NONE);
        shell.print("Task '" + name + "' disabled.\n");
    }
}
