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
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.job.ScriptJob;
import dev.slipway.executor.ssh.job.UploadJob;
import dev.slipway.executor.ssh.login.HostTrust;
import dev.slipway.executor.ssh.login.Library;
import dev.slipway.executor.ssh.login.LoginKey;
import dev.slipway.executor.ssh.login.LoginPool;
import dev.slipway.executor.ssh.service.UnixServices;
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
    private final String runId;
    private final long stepOutputBytes;
    private final Map<LoginKey, HostLink> links = new LinkedHashMap<>();

    /** Whether this claim has started a step itself. No earlier claim can then have started a later one. */
    private boolean ahead;

    private interface JobSource {
        Job prepare() throws FailureException, InterruptedException;
    }

    HostWork(LoginPool pool, String runId, long stepOutputBytes) {
        this.pool = pool;
        this.runId = runId;
        this.stepOutputBytes = stepOutputBytes;
    }

    public StepResult run(RemoteWork work, StepContext context) throws InterruptedException {
        return switch (work) {
            case Upload upload -> run(upload.connection(), () -> new UploadJob(upload, context), context);

            case RunScripts scripts -> run(scripts.connection(), () -> new ScriptJob(scripts, context), context);

            case Reboot reboot ->
                StepResult.of(StepStatus.FAILED, "unsupported", "This executor cannot reboot a host.");

            case ManageService service -> UnixServices.run(service, context, this::run);
        };
    }

    private StepResult run(Connection connection, JobSource source, StepContext context) throws InterruptedException {
        Library.awaitLoaded();
        try {
            check(connection);
            Route route = new Route(connection, HostTrust.of(connection, context.pinnedKey(connection.endpoint())));
            Job job = source.prepare();
            Attempt attempt =
                    new Attempt(link(connection), route, job, context, new StepOutput(context, stepOutputBytes));
            StepResult result = attempt.run(!ahead);
            ahead |= attempt.launchedHere();
            return result;
        } catch (FailureException e) {
            return StepResult.of(StepStatus.FAILED, e.code(), e.getMessage());
        } finally {
            link(connection).stepEnded();
        }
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
    public void alsoCleanUp(Connection connection, String stepId) {
        link(connection).leftBehind(connection, stepId);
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

    private HostLink link(Connection connection) {
        return links.computeIfAbsent(LoginKey.of(runId, connection), key -> new HostLink(pool, key));
    }

    @Override
    public void close() {
        links.values().forEach(HostLink::drop);
    }
}
