package dev.slipway.executor.terraform;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plans, applies or destroys in a working directory whose files are written. */
final class Operations {
    /** Where the program leaves a state that it could not store. */
    private static final String UNSAVED = "errored.tfstate";

    private static final String INIT_AGAIN = "What init has installed no longer suits the module.";

    private final RunTerraform work;
    private final Program program;
    private final Commands commands;
    private final Path directory;
    private final StateLock lock;
    private final Initialization initialization;

    Operations(RunTerraform work, Program program, Commands commands, Path directory) {
        this.work = work;
        this.program = program;
        this.commands = commands;
        this.directory = directory;
        this.lock = new StateLock(commands);
        this.initialization = new Initialization(work, program, commands, lock, directory);
    }

    StepResult perform() throws FailureException, StoppedException, InterruptedException, IOException {
        return switch (work.operation()) {
            case APPLY -> change("apply");
            case DESTROY -> change("destroy");
            case PLAN -> plan();
        };
    }

    private StepResult change(String command)
            throws FailureException, StoppedException, InterruptedException, IOException {
        if (!DataDirectory.usual(directory).isReady(program)) {
            initialization.forWriting();
        }
        storeUnsavedState();
        List<String> arguments =
                List.of(command, "-no-color", "-input=false", "-auto-approve", StateLock.TIMEOUT_OPTION);
        Answer answer = locking(arguments);
        if (answer.needsInit()) {
            commands.notice(INIT_AGAIN);
            initialization.forWriting();
            answer = locking(arguments);
        }
        answer.orThrow();
        return StepResult.of(StepStatus.SUCCEEDED).withExitStatus(0);
    }

    /** Without it, all that a run made while the backend was down would be made again. The program refuses an older one. */
    private void storeUnsavedState() throws FailureException, StoppedException, InterruptedException, IOException {
        Path file = directory.resolve(UNSAVED);
        if (!Files.exists(file)) {
            return;
        }
        commands.notice("An earlier run could not store its state, and left it in " + UNSAVED + ".");
        Answer pushed = locking(List.of("state", "push", "-no-color", StateLock.TIMEOUT_OPTION, UNSAVED));
        if (pushed.failedWith("cannot import state") || pushed.failedWith("cannot overwrite existing state")) {
            Files.move(file, directory.resolve(UNSAVED + ".outdated"), REPLACE_EXISTING);
            commands.notice("The stored state has moved on since, so that file is now " + UNSAVED + ".outdated.");
        } else {
            pushed.orThrow();
            Files.delete(file);
        }
    }

    private Answer locking(List<String> arguments)
            throws FailureException, StoppedException, InterruptedException, IOException {
        return lock.patiently(
                () -> commands.aloud(program, DataDirectory.usual(directory).with(work.task()), arguments));
    }

    private StepResult plan() throws FailureException, StoppedException, InterruptedException, IOException {
        DataDirectory data = DataDirectory.forReading(directory);
        Answer answer;
        if (initialization.workspaceExists()) {
            answer = planIn(data);
            if (answer.needsInit()) {
                commands.notice(INIT_AGAIN);
                initialization.forReading(work.task());
                answer = planIn(data);
            }
        } else if (initialization.hasMoved()) {
            throw initialization.moved();
        } else {
            answer = planWithNoState(data);
        }
        if (answer.status() != Answer.CHANGES) {
            answer.orThrow();
        }
        RunTerraform.Planned planned = new RunTerraform.Planned(PlanTotals.of(answer), answer.text());
        return StepResult.read(List.of(Json.text(planned))).withExitStatus(answer.status());
    }

    /** A remote backend creates a workspace as it opens it, so an empty local one takes its place. */
    private Answer planWithNoState(DataDirectory data)
            throws FailureException, StoppedException, InterruptedException, IOException {
        if (work.driver().backend().equals(DataDirectory.LOCAL)) {
            initialization.forReading(Initialization.DEFAULT);
            return planIn(data);
        }
        Path override = directory.resolve(RootFiles.EMPTY_BACKEND);
        RootFiles.replace(override, """
                terraform {
                  backend "local" {
                    path          = "%1$s/empty/default.tfstate"
                    workspace_dir = "%1$s/empty"
                  }
                }
                """.formatted(data.name()));
        try {
            initialization.forEmptyState();
            return planIn(data);
        } finally {
            Files.deleteIfExists(override);
        }
    }

    private Answer planIn(DataDirectory data)
            throws FailureException, StoppedException, InterruptedException, IOException {
        return commands.aloud(
                program,
                data.with(work.task()),
                List.of("plan", "-no-color", "-input=false", "-lock=false", "-detailed-exitcode"));
    }
}
