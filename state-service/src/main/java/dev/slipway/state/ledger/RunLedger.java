package dev.slipway.state.ledger;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.FoundServices;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.state.database.Vault;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which a run changes, over rows that one transaction has locked and loaded. It does no I/O: it changes the
 * rows, and collects what is to be added, removed and announced.
 */
public final class RunLedger {
    private static final int MOST_LOADS = 3;

    final StackRow stack;
    final RunRow run;
    final Vault vault;
    final Instant now;

    final List<Object> added = new ArrayList<>();
    final List<Object> removed = new ArrayList<>();
    final List<RunEvent> events = new ArrayList<>();

    /** Whether a planner should hear of this transaction. */
    boolean announce;

    /** If the run ended in this transaction, what becomes of its steps that never started. */
    @Nullable
    StepStatus leftovers;

    private StepCounts counts;

    RunLedger(StackRow stack, RunRow run, Vault vault, Instant now) {
        this.stack = stack;
        this.run = run;
        this.vault = vault;
        this.now = now;
        this.counts = Json.read(run.stepCounts, StepCounts.class);
    }

    public StackRow stack() {
        return stack;
    }

    public RunRow run() {
        return run;
    }

    public Instant now() {
        return now;
    }

    public RunView view() {
        saveCounts();
        return run.view(vault);
    }

    public void accept(RunSettings settings) {
        added.add(run);
        added.add(DocumentRow.of(run.id, DocumentRow.SETTINGS, settings, vault));
        enter(RunStatus.QUEUED);
    }

    /** Stores a row that refers to the run, after the run's own. */
    public void attach(Object row) {
        added.add(row);
    }

    /** Makes this new run carry on from a failed one. Returns why it cannot, if so. */
    public Optional<ApiError> resume(RunRow failed) {
        run.resumes = failed.id;
        run.baseSerial = failed.endSerial;
        return failed.whyNotResumable().or(this::whyMovedOn);
    }

    /** Gives the stack to this queued run: to plan, or to apply the plan that was approved. */
    public void start(RunSettings settings) {
        Optional<ApiError> movedOn = whyMovedOn();
        if (movedOn.isPresent()) {
            stop(movedOn.get());
        } else if (!run.planned()) {
            stack.activeRun = run.id;
            run.baseSerial = stack.serial;
            run.startedAt = now;
            enter(RunStatus.PLANNING);
            // The planner that asked for this start knows of it.
            announce = false;
        } else if (!failIfStale()) {
            beginApplying(settings);
        }
    }

    /** Counts a load by a planner, and fails a run that has brought three down. */
    public void countLoad() {
        if (run.loads++ == MOST_LOADS) {
            stop(ApiError.of("planner_crashed", "Evaluating this run has stopped a planner " + MOST_LOADS + " times."));
        }
    }

    public void countDecisions() {
        run.loads = 0;
    }

    public void addBatch(NewBatch batch) {
        added.add(new BatchRow(run.id, batch, now, vault));
        added.add(new BatchInputRow(run.id, batch, vault));
        run.openBatches++;
    }

    public void addStep(NewStep step) {
        added.add(new StepRow(run.id, counts.total(), step));
        if (!step.readOnly()) {
            counts = counts.plus(StepStatus.PENDING, 1);
        }
    }

    /** True once for each run: a planner that takes the run up again repeats its edits, which would move the wrong objects. */
    public boolean admitEdits() {
        boolean first = !run.edited;
        run.edited = true;
        return first;
    }

    public void planned(Decisions.Planned planned, RunSettings settings) {
        ChangeCounts changes = planned.view().changes();
        run.changeCounts = Json.text(changes);
        added.add(DocumentRow.of(run.id, DocumentRow.PLAN_VIEW, planned.view(), vault));
        if (run.action == Action.PLAN) {
            end(RunStatus.SUCCEEDED);
            return;
        }
        added.add(DocumentRow.of(run.id, DocumentRow.PLAN, planned.plan(), vault));
        planned.steps().forEach(this::addStep);
        if (run.autoApprove || !changes.any()) {
            beginApplying(settings);
        } else {
            stack.activeRun = null;
            enter(RunStatus.AWAITING_APPROVAL);
        }
    }

    /** Returns why the approval is refused, if it is. Approving twice is harmless. */
    public Optional<ApiError> approve() {
        if (run.status == RunStatus.AWAITING_APPROVAL) {
            if (failIfStale()) {
                return Optional.ofNullable(view().error());
            }
            enter(RunStatus.QUEUED);
            return Optional.empty();
        }
        boolean approved = run.applyingSince != null || (run.status == RunStatus.QUEUED && run.planned());
        return approved
                ? Optional.empty()
                : Optional.of(ApiError.of(
                        "not_awaiting_approval",
                        "Run " + run.id + " does not await approval: its status is " + run.status.wireName() + "."));
    }

    /** Lets no more work start. The run ends with its last open batch: failed if there is a cause, or else cancelled. */
    public void stop(@Nullable ApiError cause) {
        if (run.status.ended() || run.stoppingSince != null) {
            return;
        }
        run.stoppingSince = now;
        if (cause != null) {
            run.setError(cause, vault);
        }
        endIfStopped();
    }

    /** Ends the run on the planner's word. */
    public void finish(Decisions.Ending ending) {
        run.setWarnings(ending.warnings(), vault);
        if (run.action == Action.SERVICES) {
            added.add(DocumentRow.of(run.id, DocumentRow.SERVICES, new FoundServices(ending.services()), vault));
        }
        if (ending.outputs() != null) {
            Map<String, OutputView> outputs = new TreeMap<>(stack.outputs(vault));
            outputs.keySet().retainAll(ending.keptOutputs());
            outputs.putAll(ending.outputs());
            stack.setOutputs(outputs, vault);
            run.setOutputs(outputs, vault);
        }
        if (ending.error() != null) {
            stop(ending.error());
        } else if (run.openBatches > 0 || counts.pending() > 0) {
            stop(ApiError.of("internal", "The planner called the run a success while steps were still open."));
        } else {
            end(RunStatus.SUCCEEDED);
        }
    }

    void setStatus(StepRow step, StepStatus status) {
        if (!step.readOnly) {
            counts = counts.plus(step.status, -1).plus(status, 1);
        }
        step.status = status;
        if (!step.readOnly) {
            events.add(new RunEvent.StepChanged(++run.lastEvent, now, step.view(vault)));
        }
    }

    void output(StepRow step, String text) {
        events.add(new RunEvent.Output(++run.lastEvent, now, step.id, step.address, text));
    }

    void notice(StepRow step, String text) {
        events.add(new RunEvent.Notice(++run.lastEvent, now, step.id, step.address, text));
    }

    void batchClosed(BatchRow batch, StepResult outcome) {
        batch.close(++run.lastOutcome, outcome, vault);
        run.openBatches--;
        announce = true;
        endIfStopped();
    }

    void saveCounts() {
        run.stepCounts = Json.text(counts);
    }

    private void beginApplying(RunSettings settings) {
        stack.activeRun = run.id;
        run.applyingSince = now;
        if (run.action == Action.APPLY) {
            stack.setLastApplied(settings, vault);
        }
        enter(RunStatus.APPLYING);
    }

    private Optional<ApiError> whyMovedOn() {
        return run.resumes == null || stack.serial == run.baseSerial
                ? Optional.empty()
                : Optional.of(ApiError.of(
                        "state_moved_on",
                        "The stack's state has changed since run " + run.resumes
                                + " ended, so that run cannot be resumed. Resume a later run, or start a new one."));
    }

    private boolean failIfStale() {
        boolean stale = stack.serial != run.baseSerial;
        if (stale) {
            stop(ApiError.of("stale_plan", "The stack's state has changed since this plan was made. Start a new run."));
        }
        return stale;
    }

    private void endIfStopped() {
        if (run.stoppingSince != null && run.openBatches == 0) {
            end(run.error == null ? RunStatus.CANCELLED : RunStatus.FAILED);
        }
    }

    private void end(RunStatus status) {
        StepStatus rest = status == RunStatus.CANCELLED ? StepStatus.CANCELLED : StepStatus.SKIPPED;
        counts = counts.plus(rest, counts.pending()).plus(StepStatus.PENDING, -counts.pending());
        leftovers = rest;
        if (run.id.equals(stack.activeRun)) {
            stack.activeRun = null;
        }
        run.endedAt = now;
        run.endSerial = stack.serial;
        enter(status);
    }

    private void enter(RunStatus status) {
        run.status = status;
        announce = true;
        events.add(new RunEvent.RunChanged(++run.lastEvent, now, view()));
    }
}
