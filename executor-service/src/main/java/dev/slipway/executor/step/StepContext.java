package dev.slipway.executor.step;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.executor.workplace.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A running step's link to its batch.
 *
 * <p>A step runs on a virtual thread of its own. An interrupt means that the lease is lost or the executor is stopping:
 * the step must then let go at once and leave the host as it is, since another executor will attach.
 */
public interface StepContext {
    /** The same for every executor that takes this step up. It has only hexadecimal digits. */
    String stepId();

    /** The id of the step's run. */
    String run();

    Duration timeout();

    /** The step's first start, by whichever executor, plus its timeout. */
    Instant deadline();

    /** Completes when the user cancels the run. It may have done so before the step began. */
    CompletableFuture<Void> cancellation();

    /** Whether an earlier claim's start of this step is stored. */
    boolean startedBefore();

    /** Completes when the step's start is stored, so that every later claim sees {@link #startedBefore}. */
    CompletableFuture<Void> whenStored();

    /** Where the run's local work is done. It is refused if the run may do none. */
    Workplace workplace() throws FailureException, InterruptedException;

    /** Where a cloud's credentials are looked for. */
    Surroundings surroundings();

    /** What an earlier claim of this batch last gave to {@link #intend}. */
    Optional<ResourceObject> earlierIntent();

    /** Returns when the intent to create is stored. It stays, for a later run to settle, if the step is interrupted. */
    void intend(ResourceObject intent) throws InterruptedException;

    /** What an earlier claim of this batch saw at the endpoint. If present, the step may have started already. */
    Optional<HostIdentity> earlierHost(String endpoint);

    /** The key pinned for this resource instance at the endpoint, by this batch or before it. */
    Optional<String> pinnedKey(String endpoint);

    /** Returns when the identity is stored, and its key is pinned. It is free if nothing has changed. */
    void rememberHost(HostIdentity host) throws InterruptedException;

    /** How many bytes of the step's journal are stored already. */
    long outputOffset();

    /** The texts that must not appear in output. */
    List<String> secrets();

    /**
     * Reports masked output. It blocks while too much is waiting to be stored.
     *
     * @param nextOffset where in the journal to read on after this text
     */
    void output(String text, long nextOffset) throws InterruptedException;

    /** Tells the user one line. Secrets in it are masked. */
    void notice(String text);

    /** The files that the step names. Reading waits for the state service if that is down. */
    Bundle bundle();
}
