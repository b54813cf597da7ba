package dev.slipway.executor.ssh;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Upload;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.job.ScriptJob;
import dev.slipway.executor.ssh.job.UploadJob;
import dev.slipway.executor.ssh.journal.Sudo;
import dev.slipway.executor.ssh.login.HostTrust;
import dev.slipway.executor.ssh.login.Library;
import dev.slipway.executor.ssh.login.LoginKey;
import dev.slipway.executor.ssh.login.LoginPool;
import dev.slipway.executor.ssh.reboot.Machine;
import dev.slipway.executor.ssh.reboot.PosixReboot;
import dev.slipway.executor.ssh.reboot.Restart;
import dev.slipway.executor.ssh.reboot.Turns;
import dev.slipway.executor.ssh.supervision.UnixServices;
import dev.slipway.executor.ssh.windows.WindowsJobs;
import dev.slipway.executor.step.StepContext;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Runs the SSH steps of one claim of a batch, in order and on one thread.
 *
 * <p>An interrupt makes a step let go at once. Whatever it started runs on, for another executor to attach to.
 */
public final class HostWork implements AutoCloseable {
    private final LoginPool pool;
    private final Turns turns;
    private final String runId;
    private final long stepOutputBytes;
    private final Map<Way, HostLink> links = new LinkedHashMap<>();
    private long rebootsSeen;

    /** Whether this claim has started a step itself. No earlier claim can then have started a later one. */
    private boolean ahead;

    /** Root has a shell and a journal of its own, on the same login. */
    private record Way(LoginKey login, boolean asRoot) {}

    private interface JobSource {
        Job prepare() throws FailureException, InterruptedException;
    }

    HostWork(LoginPool pool, Turns turns, String runId, long stepOutputBytes) {
        this.pool = pool;
        this.turns = turns;
        this.runId = runId;
        this.stepOutputBytes = stepOutputBytes;
    }

    public StepResult run(RemoteWork work, StepContext context) throws InterruptedException {
        if (work.connection().windows()) {
            JobSource job = () -> WindowsJobs.of(work, context);
            return work instanceof Reboot reboot ? reboot(reboot, job, context) : run(work, job, context);
        }
        return switch (work) {
            case Upload upload -> run(upload, () -> new UploadJob(upload, context), context);

            case RunScripts scripts -> {
                SudoAdvice advised =
                        new SudoAdvice(context, scripts.connection().sudoPassword() != null);
                yield advised.addTo(run(scripts, () -> new ScriptJob(scripts, context), advised));
            }

            case Reboot reboot -> reboot(reboot, () -> new ScriptJob(PosixReboot.script(reboot), context), context);

            case ManageService service -> UnixServices.run(service, context, this::run);
        };
    }

    private StepResult run(RemoteWork work, JobSource source, StepContext context) throws InterruptedException {
        try {
            Route route = route(work.connection(), context);
            Job job = source.prepare();
            try (Turns.Turn unused = awaitTurn(work.connection(), context)) {
                Attempt attempt =
                        new Attempt(link(work), route, job, context, new StepOutput(context, stepOutputBytes));
                StepResult result = attempt.run(!ahead);
                ahead |= attempt.launchedHere();
                return result;
            }
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        } finally {
            link(work).stepEnded();
        }
    }

    /** {@code request}: a job that ends with status 0 once the host has agreed to restart. */
    private StepResult reboot(Reboot work, JobSource request, StepContext context) throws InterruptedException {
        Connection connection = work.connection();
        try {
            Route route = route(connection, context);
            Machine machine =
                    new LinkedMachine(link(connection, false), link(work), route, request.prepare(), stepOutputBytes);
            Restart restart = new Restart(machine, connection.endpoint(), context);
            StepResult result = restart.run(turns);
            ahead |= restart.ahead();
            return result;
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        } finally {
            // A shell's first step takes its login to be fresh, so an unused one must not wait for it.
            links.values().forEach(HostLink::drop);
        }
    }

    private Turns.Turn awaitTurn(Connection connection, StepContext context) throws InterruptedException {
        try {
            Turns.Turn turn = turns.take(
                    connection.endpoint(),
                    false,
                    new Watch(context.cancellation(), context.deadline()),
                    () -> context.notice(
                            "Waiting for " + connection.endpoint() + ", which another step is rebooting."));
            long reboots = turns.reboots();
            if (reboots != rebootsSeen) {
                rebootsSeen = reboots;
                links.values().forEach(HostLink::drop);
            }
            return turn;
        } catch (StoppedException e) {
            // The attempt finds that too, and stops whatever an earlier claim started.
            return () -> {};
        }
    }

    private static Route route(Connection connection, StepContext context)
            throws FailureException, InterruptedException {
        Library.awaitLoaded();
        check(connection);
        Sudo.check(connection.sudoPassword());
        return new Route(connection, HostTrust.of(connection, context.pinnedKey(connection.endpoint())));
    }

    /** Java would take an empty host for this machine. */
    private static void check(Connection connection) throws FailureException {
        if (connection.host().isBlank()) {
            throw new FailureException("bad_connection", "The connection's host is empty.");
        }
        if (connection.user().isBlank()) {
            throw new FailureException("bad_connection", "The connection's user is empty.");
        }
        if (connection.port() < 1 || connection.port() > 65_535) {
            throw new FailureException(
                    "bad_connection", "The connection's port is " + connection.port() + ", and must be 1 to 65535.");
        }
    }

    /** Adds a step that an earlier claim ran. It is cleaned if this claim can verify its host. */
    public void alsoCleanUp(RemoteWork work, String stepId) {
        link(work).leftBehind(work.connection(), stepId);
    }

    /**
     * Removes the steps' scripts and output from their hosts, and keeps the markers. Call it once the results are
     * stored. A host that cannot be reached is passed over: its journal is pruned after a week.
     */
    public void cleanUp() throws InterruptedException {
        for (HostLink link : links.values()) {
            link.cleanUp();
        }
    }

    private HostLink link(RemoteWork work) {
        return link(work.connection(), work.sudo() && !work.connection().windows());
    }

    private HostLink link(Connection connection, boolean asRoot) {
        return links.computeIfAbsent(
                new Way(LoginKey.of(runId, connection), asRoot), way -> new HostLink(pool, way.login(), asRoot));
    }

    @Override
    public void close() {
        links.values().forEach(HostLink::drop);
    }
}
