package dev.slipway.cli.tasks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.slipway.cli.bundle.BundleContents;
import dev.slipway.cli.client.TaskApi;
import dev.slipway.cli.project.Project;
import dev.slipway.cli.report.BundleReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.configuration.tasks.RootModule;
import dev.slipway.configuration.tasks.TaskValues;
import dev.slipway.contracts.tasks.Placement;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A task's working directory, and the bundle that is made of it. The Terraform driver on the local server needs nothing
 * done here, since its step writes the files itself.
 */
public final class WorkingDirectory {
    /** Terraform needs the backend block in it to read its state. */
    private static final String KEPT_MAIN = "main.tf.terraform";

    private final Shell shell;
    private final TaskSource task;
    private final TaskSetup setup;
    private final Path directory;
    private final boolean bundled;

    public WorkingDirectory(Shell shell, TaskSource task, TaskSetup setup, boolean localServer) {
        this.shell = shell;
        this.task = task;
        this.setup = setup;
        this.directory = Path.of(task.placement().directory());
        this.bundled = !localServer || setup.driver().terraform() == null;
    }

    /** Writes the root module, and sends the directory. */
    public TaskSource writeAndUpload(TaskApi tasks) {
        write();
        return bundled ? upload(tasks, directory) : task;
    }

    /** Sends the directory as it would be with the root module, and leaves it as it is. */
    public TaskSource uploadCopy(TaskApi tasks) {
        return uploadStandIn(tasks, Files.isDirectory(directory));
    }

    /** Sends the root module alone, with what it names, for a directory that may be another machine's. */
    TaskSource uploadRootModule(TaskApi tasks) {
        return uploadStandIn(tasks, false);
    }

    void write() {
        if (!bundled) {
            return;
        }
        try {
            Path main = directory.resolve(RootFiles.MAIN);
            if (leavesTerraform() && hasBackend(main)) {
                RootFiles.replace(directory.resolve(KEPT_MAIN), Files.readString(main));
            }
            RootFiles.write(directory, rootModule());
        } catch (IOException e) {
            throw new CommandException(
                    "Cannot write the working directory " + directory + " of the task "
                            + task.spec().name() + ": " + Words.reason(e) + ".",
                    e);
        }
    }

    /** Call it before anything is applied. */
    public void warnOfOldState() {
        if (leavesTerraform()) {
            shell.err()
                    .println(Printable.text("Warning: Terraform has initialised " + directory
                            + ", but the Slipway driver keeps a state of its own for the task "
                            + task.spec().name()
                            + ", and would create the resources again. To keep them, push the old state, whose addresses are the same. In that directory, with "
                            + KEPT_MAIN + " copied to main.tf if it is there:\n"
                            + "  terraform state pull | slipway state push -stack "
                            + Task.stack(task.spec().name()) + " -\n"
                            + "Then delete its .terraform, which ends this warning."));
        }
    }

    /** {@code terraform get}, which this driver needs for a registry's module, makes none of these. */
    private boolean leavesTerraform() {
        return setup.driver().terraform() == null
                && Stream.of("terraform.tfstate", "environment", "providers", "plugins")
                        .map(directory.resolve(".terraform")::resolve)
                        .anyMatch(Files::exists);
    }

    private static boolean hasBackend(Path main) throws IOException {
        return Files.isRegularFile(main) && Files.readString(main, ISO_8859_1).contains("backend \"");
    }

    private Map<String, String> rootModule() {
        return RootModule.files(task, setup, RootModule.source(task, /* relative= */ true));
    }

    private TaskSource uploadStandIn(TaskApi tasks, boolean withOtherFiles) {
        if (!bundled) {
            return task;
        }
        try {
            Path standIn = Files.createTempDirectory("slipway-task");
            try {
                if (withOtherFiles) {
                    link(standIn);
                }
                RootFiles.write(standIn, rootModule());
                return upload(tasks, standIn);
            } finally {
                delete(standIn);
            }
        } catch (IOException e) {
            throw new CommandException(
                    "Cannot make a temporary copy of " + directory + ": " + Words.reason(e) + ".", e);
        }
    }

    private void link(Path standIn) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
            for (Path file : files) {
                Files.createSymbolicLink(standIn.resolve(file.getFileName()), file);
            }
        }
    }

    private static void delete(Path standIn) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(standIn)) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
        Files.delete(standIn);
    }

    private TaskSource upload(TaskApi tasks, Path files) {
        Map<String, Value> variables = new HashMap<>();
        TaskValues.of(task.spec()).forEach((name, value) -> variables.put(name, ValueJson.decode(value.toString())));
        Project project = new Project(shell, directory, files);
        project.findFiles(variables);
        BundleContents contents = project.contents();
        // The module is nearly always outside, and is no news.
        if (!contents.outside().isEmpty()) {
            shell.err().print(BundleReport.render(contents));
            shell.err().flush();
        }
        Placement placement = task.placement();
        return new TaskSource(
                task.spec(),
                task.listed(),
                new Placement(placement.directory(), placement.moduleDirectory(), tasks.upload(contents::writeTo)));
    }
}
