package dev.slipway.executor.ssh;

import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Backoff;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.output.StepOutput;
import dev.slipway.executor.ssh.job.Job;
import dev.slipway.executor.ssh.journal.Entry;
import dev.slipway.executor.ssh.journal.Journal;
import dev.slipway.executor.ssh.journal.Staging;
import dev.slipway.executor.ssh.login.RefusedException;
import dev.slipway.executor.step.StepContext;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sees one step through on its host: starts it if nobody has, and follows it across lost connections. */
final class Attempt {
    private static final int LOSSES_IN_A_ROW = 6;
    private static final Duration STOPPING_LIMIT = Duration.ofSeconds(30);

    private final HostLink link;
    private final Job job;
    private final StepContext context;
    private final StepOutput output;
    private final Outcomes outcomes;
    private final Commentary commentary;
    private Route route;

    /** The host on which the step may have started. While it is null, the step certainly has not. */
    private @Nullable HostIdentity startedOn;

    /** Whether the host has confirmed a start. A journal with no trace of it then is no reason to start again. */
    private boolean confirmed;

    private boolean launchedHere;
    private boolean rebooted;
    private int losses;
    private @Nullable RefusedException refusal;

    private interface Task {
        /** Empty if it is to be done again, with a new login. */
        Optional<StepResult> at(Visit visit, Watch watch)
                throws IOException, FailureException, StoppedException, InterruptedException;
    }

    Attempt(HostLink link, Route route, Job job, StepContext context, StepOutput output) {
        this.link = link;
        this.route = route;
        this.job = job;
        this.context = context;
        this.output = output;
        this.outcomes = new Outcomes(job, context.timeout());
        this.commentary = new Commentary(context);
    }

    /** {@code inherited}: whether an earlier claim of the batch could have got as far as this step. */
    StepResult run(boolean inherited) throws InterruptedException {
        startedOn = inherited ? earlierHost().orElse(null) : null;
        confirmed = context.outputOffset() > 0;
        if (!route.connection().reuse()) {
            link.drop();
        }
        try {
            return persist(this::carryOut, new Watch(context.cancellation(), context.deadline()));
        } catch (FailureException e) {
            output.abandon();
            return mayHaveStarted() ? outcomes.outOfReach(e.getMessage()) : outcomes.failed(e);
        } catch (StoppedException e) {
            return stop(
                    switch (e.reason()) {
                        case CANCEL -> Entry.Stop.CANCEL;
                        case TIMEOUT -> Entry.Stop.TIMEOUT;
                    });
        }
    }

    boolean launchedHere() {
        return launchedHere;
    }

    private StepResult persist(Task task, Watch watch) throws FailureException, StoppedException, InterruptedException {
        while (true) {
            watch.check();
            Visit visit = link.reach(route, watch, this::refused);
            refusal = null;
            route = route.pinnedTo(visit.host());
            link.touched(context.stepId());
            rebooted = startedOn != null && !startedOn.equals(visit.host());
            try {
                Optional<StepResult> result = task.at(visit, watch);
                if (result.isPresent()) {
                    return result.get();
                }
                link.renew();
            } catch (IOException e) {
                link.drop();
                lost(e, watch);
            } catch (StoppedException | InterruptedException | RuntimeException e) {
                // The shell may be in the middle of a request.
                link.drop();
                throw e;
            }
        }
    }

    private Optional<StepResult> carryOut(Visit visit, Watch watch)
            throws IOException, StoppedException, InterruptedException {
        if (rebooted) {
            // The journal may have lost a start, so its silence proves nothing.
            return Optional.of(conclude(follower(visit, watch).stop(Entry.Stop.LOST)));
        }
        if (!confirmed) {
            context.rememberHost(visit.host());
            HostIdentity before = startedOn;
            Staging staging =
                    new Staging(visit.seat(), visit.shell(), context.stepId(), watch, () -> startedOn = visit.host());
            Staging.Outcome outcome = job.start(staging, visit.umask());
            if (outcome instanceof Staging.Outcome.Failed failed) {
                link.drop();
                return Optional.of(job.refused(failed.cause()));
            }
            if (outcome == Staging.Outcome.Settled.STALE_LOGIN) {
                startedOn = before;
                return Optional.empty();
            }
            startedOn = visit.host();
            confirmed = true;
            launchedHere = outcome == Staging.Outcome.Settled.LAUNCHED;
        }
        return Optional.of(conclude(follower(visit, watch).untilEnd()));
    }

    private StepResult stop(Entry.Stop reason) throws InterruptedException {
        RefusedException waitingFor = refusal;
        // An executor that had this batch before may yet wake up, and must find the step barred.
        if (!mayHaveStarted() && earlierHost().isEmpty()) {
            return outcomes.stoppedBeforeStart(reason, waitingFor);
        }
        try {
            Task stopping = (visit, watch) ->
                    Optional.of(conclude(follower(visit, watch).stop(rebooted ? Entry.Stop.LOST : reason)));
            return persist(stopping, Watch.within(STOPPING_LIMIT));
        } catch (FailureException | StoppedException e) {
            output.abandon();
            return mayHaveStarted() ? outcomes.unstoppable(reason) : outcomes.stoppedBeforeStart(reason, waitingFor);
        }
    }

    private StepResult conclude(Entry entry) throws InterruptedException {
        // A script that was cut off may have printed half of a secret.
        if (entry.exit().isPresent() && !entry.cut()) {
            output.finish();
        } else {
            output.abandon();
        }
        if (entry.cut()) {
            context.notice("The host could not store all of the output. Its disk may be full.");
        }
        return outcomes.of(entry, rebooted);
    }

    private Follower follower(Visit visit, Watch watch) {
        return new Follower(new Journal(visit.shell(), watch), context.stepId(), output, commentary, () -> losses = 0);
    }

    private void lost(IOException failure, Watch watch)
            throws FailureException, StoppedException, InterruptedException {
        if (++losses >= LOSSES_IN_A_ROW) {
            throw new FailureException(
                    "connection_lost",
                    "The connection to " + route.connection() + " was lost " + losses + " times in a row: "
                            + RefusedException.of(failure).getMessage() + ".");
        }
        if (losses == 1) {
            context.notice("The connection to " + route.connection() + " was lost. Connecting again.");
        } else {
            watch.pauseUntil(Instant.now().plus(Backoff.after(losses)));
        }
    }

    private void refused(RefusedException next) {
        if (refusal == null || !refusal.getMessage().equals(next.getMessage())) {
            context.notice("Cannot log in to " + route.connection() + " yet: " + next.getMessage()
                    + ". Trying for up to " + Durations.text(route.connection().timeout()) + ".");
        }
        refusal = next;
    }

    private boolean mayHaveStarted() {
        return confirmed || startedOn != null;
    }

    private Optional<HostIdentity> earlierHost() {
        return context.earlierHost(route.connection().endpoint());
    }
}
