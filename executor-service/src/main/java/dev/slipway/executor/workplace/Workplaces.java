package dev.slipway.executor.workplace;

import dev.slipway.configuration.tasks.RootFiles;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.LocalWork;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.Reasons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The only way to this machine's files and programs for a run. It keeps the runs' workspaces. Safe for many threads. */
public final class Workplaces implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Workplaces.class);

    private static final class Tenancy {
        final RunWorkspace workspace;
        int batches;
        long lastEntry;

        Tenancy(RunWorkspace workspace) {
            this.workspace = workspace;
        }
    }

    /** The runs that had a workspace here after some number of entries. */
    public record Census(Set<String> runs, long entries) {}

    private final LocalPolicy policy;
    private final Scratch scratch;
    private final Map<String, Tenancy> byRun = new HashMap<>();
    private long entries;

    public Workplaces(LocalPolicy policy) {
        this.policy = policy;
        this.scratch = new Scratch(policy.directory());
        if (policy.workspaces()) {
            try {
                scratch.sweep();
            } catch (IOException e) {
                LOG.warnf("Cannot use %s for workspaces: %s", policy.directory(), e);
            }
        }
    }

    /** Keeps the run's workspace, if the batch needs one, until the access is closed. */
    public synchronized Access enter(Claim claim) {
        if (!claim.input().local() || LocalWork.inCallersDirectory(policy.localServer(), claim.caller())) {
            return new Access(claim, null);
        }
        Tenancy tenancy = byRun.computeIfAbsent(claim.run(), run -> new Tenancy(new RunWorkspace(scratch)));
        tenancy.batches++;
        tenancy.lastEntry = ++entries;
        return new Access(claim, tenancy);
    }

    public synchronized Census census() {
        return new Census(Set.copyOf(byRun.keySet()), entries);
    }

    /** Removes the workspace of a run that was found inactive, unless an approval has brought it back since. */
    public void vacate(String run, Census census) {
        Tenancy tenancy;
        synchronized (this) {
            tenancy = byRun.get(run);
            if (tenancy == null || tenancy.batches > 0 || tenancy.lastEntry > census.entries()) {
                return;
            }
            byRun.remove(run);
        }
        tenancy.workspace.remove();
    }

    @Override
    public void close() {
        try {
            scratch.close();
        } catch (IOException e) {
            LOG.warnf("Cannot release the workspaces: %s", e);
        }
    }

    /** One batch's way to its run's workplace. */
    public final class Access implements AutoCloseable {
        private final Caller caller;
        private final boolean bundled;
        private final boolean ofTask;
        private final @Nullable Tenancy tenancy;

        private Access(Claim claim, @Nullable Tenancy tenancy) {
            this.caller = claim.caller();
            this.bundled = !claim.bundle().equals(RunSettings.NO_BUNDLE);
            this.ofTask = Task.ownsStack(claim.stack());
            this.tenancy = tenancy;
        }

        public Workplace open(Supplier<Bundle> bundle) throws FailureException, InterruptedException {
            if (LocalWork.inCallersDirectory(policy.localServer(), caller)) {
                return callersOwn();
            }
            if (!policy.workspaces() || tenancy == null) {
                throw new FailureException(
                        LocalWork.OFF, "This step works on the executor's own machine. " + LocalWork.HOW_TO_ALLOW);
            }
            return tenancy.workspace.open(directory(), policy.environment(), bundled ? bundle : null);
        }

        public Surroundings surroundings() {
            if (LocalWork.inCallersDirectory(policy.localServer(), caller)) {
                return new Surroundings(
                        caller.environment().isEmpty() ? System.getenv() : caller.environment(),
                        Path.of("/", caller.home()),
                        Path.of("/", caller.directory()),
                        true);
            }
            return new Surroundings(
                    System.getenv(),
                    Path.of(System.getProperty("user.home")),
                    Path.of("").toAbsolutePath(),
                    false);
        }

        private Workplace callersOwn() throws FailureException {
            Path directory = directory();
            if (!bundled || ofTask) {
                create(directory);
            } else if (!Files.isDirectory(directory)) {
                throw new FailureException(
                        "directory_missing",
                        "The run's directory, " + directory + ", does not exist on the server's machine.");
            }
            return Workplace.at(
                    directory, caller.environment().isEmpty() ? policy.environment() : caller.environment());
        }

        /** A run with no bundle is a task's, and its step writes the files. */
        private static void create(Path directory) throws FailureException {
            try {
                RootFiles.createDirectory(directory);
            } catch (IOException e) {
                throw new FailureException(
                        "directory_missing",
                        "The run's directory, " + directory + ", cannot be made: " + Reasons.of(e) + ".");
            }
        }

        private Path directory() throws FailureException {
            NativeText.check(caller.directory(), "The name of the run's directory");
            return Path.of("/", caller.directory()).normalize();
        }

        @Override
        public void close() {
            synchronized (Workplaces.this) {
                if (tenancy != null) {
                    tenancy.batches--;
                }
            }
        }
    }
}
