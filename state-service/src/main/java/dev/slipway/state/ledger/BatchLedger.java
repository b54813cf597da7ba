package dev.slipway.state.ledger;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules by which a batch is claimed, renewed, reported on and given up. Like {@link RunLedger}, it does no I/O. */
public final class BatchLedger {
    private final RunLedger ledger;
    private final BatchRow batch;
    private final List<StepRow> steps;
    private @Nullable ResourceRow resource;

    BatchLedger(RunLedger ledger, BatchRow batch, List<StepRow> steps, @Nullable ResourceRow resource) {
        this.ledger = ledger;
        this.batch = batch;
        this.steps = steps;
        this.resource = resource;
    }

    public String id() {
        return batch.id;
    }

    public boolean claimableBy(ClaimRequest request) {
        return batch.pool.equals(request.pool())
                && leaseless(Duration.ZERO)
                && Pinning.allows(ledger, batch, request.executor());
    }

    public Claim claim(ClaimRequest request, Duration lease, BatchInput input, RunSettings settings) {
        if (batch.claimed()) {
            ledger.notice(
                    current(),
                    batch.executor == null
                            ? "Its executor was stopped, and has handed it over."
                            : "Its executor went silent, so another is taking over.");
        }
        batch.fence++;
        batch.executor = request.executor();
        Pinning.claimed(ledger, batch, request, settings.caller());
        batch.storedReports = 0;
        batch.lease(ledger.now.plus(lease));
        return new Claim(
                batch.id,
                batch.run,
                ledger.stack.name,
                settings.bundle(),
                settings.caller(),
                batch.fence,
                Base64.getEncoder().encodeToString(batch.claimKey(ledger.vault)),
                input,
                steps.stream()
                        .map(step -> new Claim.Progress(step.status, step.startedAt, step.outputOffset))
                        .toList(),
                batch.hosts(),
                resource == null ? Map.of() : resource.pinnedKeys(),
                ledger.run.stoppingSince != null,
                batch.intent(ledger.vault),
                ledger.run.trace);
    }

    /** Takes the reports that come next, from the newest claim alone. The executor sends again whatever follows a gap. */
    public void store(SealedReports message) {
        if (message.fence() != batch.fence || message.first() > batch.storedReports + 1) {
            return;
        }
        long number = message.first();
        for (Report report :
                message.open(new Sealer(batch.claimKey(ledger.vault))).orElse(List.of())) {
            if (number++ > batch.storedReports && batch.open()) {
                batch.storedReports++;
                steps.stream()
                        .filter(step -> step.id.equals(report.step()) && !step.status.ended())
                        .findFirst()
                        .ifPresent(step -> apply(report, step));
            }
        }
    }

    /** Takes the last reports of the newest claim, and ends that claim. A renewal that is still on its way loses. */
    public void handOver(SealedReports last) {
        store(last);
        boolean holder = last.fence() == batch.fence
                && last.open(new Sealer(batch.claimKey(ledger.vault))).isPresent();
        if (holder && batch.open()) {
            batch.fence++;
            batch.executor = null;
            batch.lease(ledger.now);
        }
    }

    /** Cancels the batch if no executor has ever had it. Any other must be stopped on its host. */
    public void cancelIfUnclaimed() {
        if (batch.open() && !batch.claimed()) {
            endRest(StepResult.of(StepStatus.CANCELLED));
        }
    }

    /** Ends a batch that has had no executor for too long. */
    public void giveUpAfter(Duration patience) {
        if (!leaseless(patience)) {
            return;
        }
        String none = "No executor of the pool \"" + batch.pool + "\" took this step ";
        String within = " within " + patience.toSeconds() + " s";
        if (batch.claimed()) {
            // An executor runs ahead of what is stored, so any of the remaining steps may have run.
            endRest(StepResult.of(
                    StepStatus.INTERRUPTED,
                    "executor_lost",
                    none + "over" + within + ", so its outcome is not known."));
        } else if (ledger.run.stoppingSince != null) {
            cancelIfUnclaimed();
        } else {
            end(current(), StepResult.of(StepStatus.FAILED, "no_executor", none + "up" + within + "."), ledger.now);
            endRest(StepResult.of(StepStatus.SKIPPED));
        }
    }

    /** Ends a batch that needs a workspace whose executor has been silent for too long. */
    public void giveUpWithoutWorkspace(Duration patience) {
        if (!batch.localWork || !leaseless(Duration.ZERO) || !Pinning.lost(ledger, patience)) {
            return;
        }
        String cause = "The executor that has the files of this run's local work has been silent for "
                + patience.toSeconds() + " s, and no other can go on with them.";
        if (batch.claimed()) {
            endRest(StepResult.of(
                    StepStatus.INTERRUPTED, "workspace_lost", cause + " The step's outcome is not known."));
        } else {
            end(current(), StepResult.of(StepStatus.FAILED, "workspace_lost", cause + " Nothing was run."), ledger.now);
            endRest(StepResult.of(StepStatus.SKIPPED));
        }
    }

    public void noteWaiting() {
        ledger.notice(current(), "Waiting for a free executor in the pool \"" + batch.pool + "\".");
    }

    private boolean leaseless(Duration time) {
        // A batch that was never claimed is free even if the clock of the replica that recorded it runs ahead.
        boolean free = time.isZero() && !batch.claimed();
        return batch.open() && (free || !batch.leaseUntil.plus(time).isAfter(ledger.now));
    }

    private StepRow current() {
        return steps.stream().filter(step -> !step.status.ended()).findFirst().orElseThrow();
    }

    private void apply(Report report, StepRow step) {
        switch (report) {
            case Report.Started started -> {
                if (step.status == StepStatus.PENDING) {
                    step.startedAt = started.time();
                    step.host = started.host() == null ? step.host : started.host();
                    ledger.setStatus(step, StepStatus.RUNNING);
                }
            }
            case Report.Printed printed -> {
                step.print(printed.text(), printed.nextOffset(), ledger.vault);
                ledger.output(step, printed.text());
            }
            case Report.Noted noted -> ledger.notice(step, noted.text());
            case Report.Intended intended -> batch.intend(intended.intent(), ledger.vault);
            case Report.Ended ended -> end(step, ended.result(), ended.time());
        }
    }

    private void endRest(StepResult result) {
        steps.stream().filter(step -> !step.status.ended()).forEach(step -> end(step, result, ledger.now));
    }

    private void end(StepRow step, StepResult result, Instant time) {
        step.setResult(result, time, ledger.vault);
        ledger.setStatus(step, result.status());
        if (steps.stream().allMatch(each -> each.status.ended())) {
            close(result);
        }
    }

    private void close(StepResult last) {
        BatchRow.Terms terms = batch.terms(ledger.vault);
        StepResult outcome = steps.stream()
                .filter(step -> !finished(step, terms))
                .findFirst()
                .map(step -> new StepResult(step.status, step.exitStatus, step.error(ledger.vault), null, null, null))
                .orElse(last.succeeded() ? last : StepResult.of(StepStatus.SUCCEEDED));
        boolean changed = change(terms, outcome, last.object());
        if (outcome.status() != StepStatus.INTERRUPTED) {
            batch.intent = null;
        }
        // An open intent counts as a change, so that no plan which has not settled it can be applied.
        if (changed || batch.intent != null) {
            ledger.stack.serial++;
        }
        ledger.batchClosed(batch, outcome);
    }

    private static boolean finished(StepRow step, BatchRow.Terms terms) {
        return step.status == StepStatus.SUCCEEDED
                || (step.status == StepStatus.FAILED && terms.tolerated().contains(step.id));
    }

    private boolean change(BatchRow.Terms terms, StepResult outcome, @Nullable ResourceObject made) {
        boolean due = switch (terms.effect()) {
            case StateEffect.None none -> false;
            case StateEffect.Create create -> made != null;
            case StateEffect.Provision provision -> true;
            // A plugin whose update fails says how far it got.
            case StateEffect.Update update -> outcome.succeeded() || made != null;
            case StateEffect.Remove remove -> outcome.succeeded();
        };
        if (!due) {
            return false;
        }
        switch (terms.effect()) {
            case StateEffect.None none -> {}
            case StateEffect.Create create -> create(create, requireNonNull(made), outcome.status());
            case StateEffect.Update update ->
                requireNonNull(resource)
                        .change(
                                stored -> stored.with(requireNonNull(made)).with(update.origin(), stored.teardown()),
                                ledger.vault);
            case StateEffect.Provision(Provisioning before) -> {
                Provisioning after = before.after(
                        steps.stream().map(step -> progress(step, terms)).toList());
                boolean ready = outcome.succeeded() && !before.teardown();
                requireNonNull(resource)
                        .change(
                                stored -> stored.withTaint(stored.tainted() && !ready, ready ? null : after),
                                ledger.vault);
            }
            case StateEffect.Remove remove -> ledger.removed.add(requireNonNull(resource));
        }
        return true;
    }

    private void create(StateEffect.Create create, ResourceObject object, StepStatus status) {
        // Nothing is wrong with a machine that only a cancellation has kept from being finished.
        boolean cutShort = batch.intent != null && ledger.run.stoppingSince != null;
        Provisioning progress = switch (status) {
            case SUCCEEDED -> !create.tainted() ? null : cutShort ? Provisioning.UNFINISHED : Provisioning.NOT_BEGUN;
            case CANCELLED -> Provisioning.UNFINISHED;
            default -> null;
        };
        StoredResource created = new StoredResource(
                batch.address,
                create.origin(),
                object,
                create.tainted() || status != StepStatus.SUCCEEDED,
                null,
                progress);
        if (resource == null) {
            resource = new ResourceRow(ledger.stack.name, created, ResourceRow.NO_KEYS, ledger.vault);
            ledger.added.add(resource);
        } else {
            StoredResource deposed = resource.stored(ledger.vault).at(requireNonNull(create.deposeAs()));
            ledger.added.add(new ResourceRow(ledger.stack.name, deposed, resource.hostKeys, ledger.vault));
            resource.replace(created, ResourceRow.NO_KEYS, ledger.vault);
        }
    }

    private static Provisioning.Progress progress(StepRow step, BatchRow.Terms terms) {
        if (finished(step, terms)) {
            return Provisioning.Progress.FINISHED;
        }
        return step.status == StepStatus.INTERRUPTED ? Provisioning.Progress.INTERRUPTED : Provisioning.Progress.OPEN;
    }
}
