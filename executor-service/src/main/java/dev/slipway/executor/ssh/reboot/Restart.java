package dev.slipway.executor.ssh.reboot;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.step.ForwardingContext;
import dev.slipway.executor.step.StepContext;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/**
 * Restarts a host once, and waits for a new boot id.
 *
 * <p>Before it asks, it stores a digest of the boot that is to end, as the step's output offset. The host's journal
 * alone would not do, since a reboot may lose it. Whoever takes the step over asks only a host that is still in that
 * boot, where the journal does hold.
 */
public final class Restart {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
    private static final int LONGEST_REFUSAL = 1000;

    /** Waiting mends none of these. */
    private static final Set<String> FINAL = Set.of("host_key_changed", "host_key_mismatch");

    private final Machine machine;
    private final String endpoint;
    private final StepContext context;
    private final Watch watch;
    private long ending;
    private boolean ahead;
    private String lastSeen = "";

    public Restart(Machine machine, String endpoint, StepContext context) {
        this.machine = machine;
        this.endpoint = endpoint;
        this.context = context;
        this.watch = new Watch(context.cancellation(), context.deadline());
        this.ending = context.outputOffset();
    }

    /** Whether it is certain that no earlier claim of the batch got past this step. */
    public boolean ahead() {
        return ahead;
    }

    public StepResult run(Turns turns) throws InterruptedException {
        if (ending != 0 && context.earlierHost(endpoint).filter(this::isNew).isPresent()) {
            return StepResult.of(StepStatus.SUCCEEDED);
        }
        try (Turns.Turn unused = turns.take(endpoint, true, watch, this::waitingForTurn)) {
            lastSeen = "";
            HostIdentity host = ending == 0 ? begin() : look();
            if (!isNew(host)) {
                Optional<StepResult> refusal = ask(host);
                if (refusal.isPresent()) {
                    return refusal.get();
                }
                host = awaitReturn();
            }
            context.rememberHost(host);
            context.notice("The host is back.");
            ahead = true;
            return StepResult.of(StepStatus.SUCCEEDED);
        } catch (FailureException e) {
            // Another try would reboot a host that may have rebooted.
            return StepResult.of(ending == 0 ? StepStatus.FAILED : StepStatus.INTERRUPTED, e.code(), e.getMessage());
        } catch (StoppedException e) {
            return stopped(e);
        }
    }

    private void waitingForTurn() {
        lastSeen = " Other steps were still running on it.";
        context.notice("Waiting for the other steps on " + endpoint + " to end, before it reboots.");
    }

    private StepResult stopped(StoppedException stop) {
        if (stop.reason() == StoppedException.Reason.CANCEL) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        String what = ending == 0 ? "The host was not asked to reboot." : "The host is not back with a new boot id.";
        return StepResult.of(
                StepStatus.FAILED,
                "timeout",
                "The step passed its timeout of " + Durations.text(context.timeout()) + ". " + what + lastSeen);
    }

    /** Logging in as root shows a refusal by sudo before anything is stored. */
    private HostIdentity begin() throws FailureException, StoppedException, InterruptedException {
        HostIdentity host = machine.identify(true, watch, cause -> {
            if (cannotLogIn(cause)) {
                context.notice("Cannot log in to " + endpoint + " yet: " + cause + ".");
            }
        });
        context.rememberHost(host);
        ending = digest(host);
        context.output("Rebooting.\n", ending);
        // This also stores the results of the steps before, while their journals are sure to be there.
        watch.await(context.whenStored(), Instant.MAX);
        return host;
    }

    /** Anything but a failure may mean that the host went down under the command. */
    private Optional<StepResult> ask(HostIdentity host) throws StoppedException, InterruptedException {
        Request request = new Request(context, host);
        StepResult result = machine.askToRestart(request);
        watch.check();
        ApiError error = result.error();
        if (result.status() != StepStatus.FAILED || error == null) {
            return Optional.empty();
        }
        if (result.exitStatus() == null) {
            return Optional.of(result);
        }
        String said = request.said.toString().replaceAll("\\s+", " ").strip();
        return Optional.of(result.withError(ApiError.of(
                "reboot_refused",
                "The host refused to reboot, with exit status " + result.exitStatus()
                        + (said.isEmpty() ? "." : ": " + said))));
    }

    private HostIdentity awaitReturn() throws FailureException, StoppedException, InterruptedException {
        while (true) {
            HostIdentity host = look();
            if (isNew(host)) {
                return host;
            }
            lastSeen = " It took the request, but still answers from the old boot.";
            watch.pauseUntil(Instant.now().plus(BETWEEN_LOOKS));
        }
    }

    /** The step's timeout bounds the wait, and not the connection's. */
    private HostIdentity look() throws FailureException, StoppedException, InterruptedException {
        while (true) {
            try {
                return machine.identify(false, watch, this::cannotLogIn);
            } catch (FailureException e) {
                if (FINAL.contains(e.code())) {
                    throw e;
                }
                lastSeen = " " + e.getMessage();
                watch.pauseUntil(Instant.now().plus(BETWEEN_LOOKS));
            }
        }
    }

    /** Returns whether that is news. */
    private boolean cannotLogIn(String cause) {
        String before = lastSeen;
        lastSeen = " The last login failed: " + cause + ".";
        return !lastSeen.equals(before);
    }

    private boolean isNew(HostIdentity host) {
        return digest(host) != ending;
    }

    private static long digest(HostIdentity host) {
        return 1 + HexFormat.fromHexDigitsToLong(Digests.id(host.bootId()), 0, 11);
    }

    /** The command's view of the step. What it prints is kept for the error. */
    private static final class Request extends ForwardingContext {
        private final HostIdentity host;
        private final StringBuilder said = new StringBuilder();

        Request(StepContext context, HostIdentity host) {
            super(context);
            this.host = host;
        }

        @Override
        public Optional<HostIdentity> earlierHost(String endpoint) {
            return Optional.of(host);
        }

        @Override
        public long outputOffset() {
            return 0;
        }

        @Override
        public void output(String text, long nextOffset) {
            said.append(text, 0, Math.min(text.length(), LONGEST_REFUSAL - said.length()));
        }
    }
}
