package dev.slipway.executor.terraform;

import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Initialises a working directory, and finds or makes the workspace that is named after its task. */
final class Initialization {
    static final String DEFAULT = "default";

    private final RunTerraform work;
    private final Program program;
    private final Commands commands;
    private final StateLock lock;
    private final Path directory;

    Initialization(RunTerraform work, Program program, Commands commands, StateLock lock, Path directory) {
        this.work = work;
        this.program = program;
        this.commands = commands;
        this.lock = lock;
        this.directory = directory;
    }

    /** Leaves the task's workspace selected, so that the program can be used by hand too. */
    void forWriting() throws FailureException, StoppedException, InterruptedException, IOException {
        DataDirectory data = DataDirectory.usual(directory);
        if (hasMoved() && !workspaceExists()) {
            throw moved();
        }
        // Only in the task's workspace does init see the providers that the state alone still needs.
        Answer direct = data.hasSelected(work.task()) ? init(data, work.task()) : null;
        if (direct == null || direct.failedWith("does not exist") || direct.failedWith("Failed to select workspace")) {
            init(data, DEFAULT).orThrow();
        } else {
            direct.orThrow();
        }
        lock.patiently(this::selectOrCreate).orThrow();
        data.markReady(program);
    }

    /** Asks the backend, and writes nothing to it. */
    boolean workspaceExists() throws FailureException, StoppedException, InterruptedException, IOException {
        DataDirectory data = DataDirectory.forReading(directory);
        if (!data.isReady(program)) {
            forReading(DEFAULT);
        }
        return commands.quietly(program, data.with(DEFAULT), List.of("workspace", "list", "-no-color"))
                .orThrow()
                .text()
                .lines()
                .anyMatch(line -> line.equals("  " + work.task()) || line.equals("* " + work.task()));
    }

    void forReading(String workspace) throws FailureException, StoppedException, InterruptedException, IOException {
        DataDirectory data = DataDirectory.forReading(directory);
        init(data, workspace).orThrow();
        data.markReady(program);
    }

    /** For a backend that an override has replaced with an empty one. */
    void forEmptyState() throws FailureException, StoppedException, InterruptedException, IOException {
        init(DataDirectory.forReading(directory), DEFAULT, List.of()).orThrow();
    }

    /** Whether the task has run here with another backend, which may have its state. */
    boolean hasMoved() throws IOException {
        DataDirectory data = DataDirectory.usual(directory);
        return data.hasSelected(work.task()) && data.hasOtherBackend(work.driver());
    }

    /** A migration copies every workspace, and so would overwrite the states of the tasks that have moved already. */
    FailureException moved() {
        return new FailureException(
                "backend_changed",
                "The task's backend has changed, and its state has not been moved to the new one. To move it, run \""
                        + program.name() + " init -migrate-state\" in " + directory
                        + ". To start with no state, give the task an empty working directory.");
    }

    private FailureException leftInFiles() {
        return new FailureException(
                "backend_changed",
                directory
                        + " has a state in terraform.tfstate.d or terraform.tfstate, which the task's backend does not"
                        + " use. Unless it has been moved already, run \"" + program.name()
                        + " init -migrate-state\" there. Then remove those files.");
    }

    private Answer selectOrCreate() throws FailureException, StoppedException, InterruptedException, IOException {
        Answer selected = commands.quietly(program, Map.of(), List.of("workspace", "select", "-no-color", work.task()));
        return selected.failedWith("doesn't exist")
                ? commands.quietly(program, Map.of(), List.of("workspace", "new", "-no-color", work.task()))
                : selected;
    }

    private Answer init(DataDirectory data, String workspace)
            throws FailureException, StoppedException, InterruptedException, IOException {
        List<String> options = switch (work.driver().backend()) {
            // It would ask whether to copy the state's files onto themselves.
            case DataDirectory.LOCAL -> List.of("-force-copy");
            // It locks a workspace merely to open it, whatever -lock says.
            case "consul" -> data.onlyReads() ? List.of("-backend-config=lock=false") : List.of();
            default -> List.of();
        };
        return init(data, workspace, options);
    }

    private Answer init(DataDirectory data, String workspace, List<String> options)
            throws FailureException, StoppedException, InterruptedException, IOException {
        data.markUnready();
        List<String> arguments = new ArrayList<>(List.of("init", "-no-color", "-input=false"));
        if (data.onlyReads() || data.hasOtherBackend(work.driver())) {
            arguments.add("-reconfigure");
        }
        arguments.addAll(options);
        Answer answer = lock.patiently(() -> commands.aloud(program, data.with(workspace), arguments));
        if (answer.failedWith("state migration")) {
            throw hasMoved() ? moved() : leftInFiles();
        }
        if (answer.failedWith("init -upgrade")) {
            commands.notice("A provider's constraint no longer allows the version that was installed here.");
            arguments.add("-upgrade");
            return lock.patiently(() -> commands.aloud(program, data.with(workspace), arguments));
        }
        return answer;
    }
}
