package dev.slipway.executor.ssh;

import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.login.Library;
import dev.slipway.executor.ssh.login.LoginPool;
import dev.slipway.executor.ssh.reboot.Turns;
import java.time.Duration;

/** An executor's way to its hosts. Safe for many threads. */
public final class SshHosts implements AutoCloseable {
    /** How long a login waits for a further batch of its run. One that a step is using is never idle. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

    private final long stepOutputBytes;
    private final LoginPool pool;
    private final Turns turns = new Turns();

    /** {@code stepOutputBytes}: how much of a step's output is reported; past that, its start and its end. */
    public SshHosts(long stepOutputBytes) {
        this(stepOutputBytes, SILENCE_LIMIT);
    }

    SshHosts(long stepOutputBytes, Duration silenceLimit) {
        if (stepOutputBytes < StepOutput.SMALLEST_LIMIT) {
            throw new IllegalArgumentException("The limit on a step's output is " + stepOutputBytes
                    + " bytes, and must be at least " + StepOutput.SMALLEST_LIMIT + ".");
        }
        this.stepOutputBytes = stepOutputBytes;
        this.pool = new LoginPool(IDLE_LIMIT, silenceLimit);
        Library.beginLoading();
    }

    /** Begins a batch. The batches of one run share logins. */
    public HostWork begin(String runId) {
        return new HostWork(pool, turns, runId, stepOutputBytes);
    }

    public int connections() {
        return pool.size();
    }

    @Override
    public void close() {
        pool.close();
    }
}
