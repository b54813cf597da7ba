package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.RunScripts;
import dev.slipway.contracts.work.StepResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;

/** A model of one claim's work. Like the real one, it runs ahead of what is stored, and goes on until it hears that it has lost. */
final class HeldBatch {
    private static final int PATIENCE = 3000;

    private final Claim claim;
    private final Node executor;
    private final Timeline time;
    private final Machines machines;
    private final Consumer<SealedReports> topic;
    private final Sealer sealer;
    private final List<Report> reports = new ArrayList<>();
    private int sent;
    private int stored;
    private long lastProgress;
    private Runnable whenStored;
    private boolean cancelled;
    private boolean over;
    private int position = -1;
    private StepStatus stoppedBy;

    HeldBatch(Claim claim, Node executor, Machines machines, Consumer<SealedReports> topic) {
        this.claim = claim;
        this.executor = executor;
        this.time = executor.time;
        this.machines = machines;
        this.topic = topic;
        this.sealer = new Sealer(Base64.getDecoder().decode(claim.key()));
        this.cancelled = claim.cancelled();
        this.lastProgress = time.millis();
    }

    void start() {
        goOn(StepStatus.SUCCEEDED);
        send();
    }

    Renewal renewal() {
        return new Renewal(claim.batch(), claim.fence(), List.of());
    }

    boolean isOver() {
        return over;
    }

    void letGo() {
        over = true;
    }

    void answered(Lease lease) {
        if (lease.standing() == Lease.Standing.DONE
                && lease.stored() == reports.size()
                && position == claim.input().steps().size()) {
            claim.input().steps().forEach(step -> machines.cleanUp(step.id()));
        }
        over |= lease.standing() == Lease.Standing.LOST || lease.standing() == Lease.Standing.DONE;
        if (over) {
            return;
        }
        cancelled |= lease.standing() == Lease.Standing.CANCELLING;
        if (lease.stored() > stored) {
            stored = (int) Math.min(lease.stored(), reports.size());
            lastProgress = time.millis();
        } else if (time.millis() > lastProgress + PATIENCE) {
            sent = stored;
            lastProgress = time.millis();
        }
        if (whenStored != null && stored == reports.size()) {
            Runnable waiting = whenStored;
            whenStored = null;
            waiting.run();
        }
        send();
    }

    private void send() {
        if (sent < reports.size()) {
            topic.accept(SealedReports.seal(
                    claim.batch(),
                    claim.fence(),
                    sent + 1L,
                    List.copyOf(reports.subList(sent, reports.size())),
                    sealer));
            sent = reports.size();
        }
    }

    private void later(int millis, Runnable work) {
        time.after(millis, executor.own(() -> {
            if (!over) {
                work.run();
                send();
            }
        }));
    }

    private BatchInput.Step step() {
        return claim.input().steps().get(position);
    }

    private void end(StepResult result) {
        reports.add(new Report.Ended(step().id(), result, time.instant()));
        goOn(result.status());
    }

    private void goOn(StepStatus last) {
        if (stoppedBy == null
                && last != StepStatus.SUCCEEDED
                && !(last == StepStatus.FAILED && step().continueOnFailure())) {
            stoppedBy = last;
        }
        if (++position == claim.input().steps().size()) {
            return;
        }
        Claim.Progress progress = claim.progress().get(position);
        if (progress.status().ended()) {
            goOn(progress.status());
        } else if (stoppedBy != null) {
            end(StepResult.of(stoppedBy == StepStatus.CANCELLED ? StepStatus.CANCELLED : StepStatus.SKIPPED));
        } else {
            reports.add(new Report.Started(step().id(), null, time.instant()));
            later(time.between(1, 300), () -> run(progress));
        }
    }

    private void run(Claim.Progress progress) {
        switch (step().work()) {
            case PlanResources plan -> end(cancelled ? StepResult.of(StepStatus.CANCELLED) : machines.plan(plan));
            case ApplyResource apply -> apply(apply);
            case RunScripts scripts -> {
                if (progress.outputOffset() == 0 && !cancelled) {
                    machines.launch(step().id(), scripts.scripts().getFirst().text());
                }
                Instant since = progress.startedAt() == null ? time.instant() : progress.startedAt();
                follow((int) progress.outputOffset(), since.plus(step().timeout()));
            }
            default -> throw new IllegalStateException("No graph has " + step().work());
        }
    }

    private void apply(ApplyResource call) {
        Runnable make = () -> {
            StepResult result = machines.apply(step().id(), call);
            later(time.between(1, 1500), () -> end(result));
        };
        boolean creates = call.prior() == null;
        if (cancelled && (creates ? claim.intent() == null : claim.fence() == 1)) {
            end(StepResult.of(StepStatus.CANCELLED));
        } else if (creates) {
            reports.add(new Report.Intended(step().id(), Machines.object(step().id(), call.configuration())));
            whenStored = make;
        } else {
            make.run();
        }
    }

    private void follow(int offset, Instant deadline) {
        if (cancelled) {
            machines.stop(step().id(), StepStatus.CANCELLED);
        } else if (time.instant().isAfter(deadline)) {
            machines.stop(step().id(), StepStatus.FAILED);
        }
        Script script = machines.script(step().id());
        String output = script.readable();
        if (output.length() > offset) {
            String text = output.substring(offset);
            for (String secret : claim.input().secrets()) {
                text = text.replace(secret, Promises.MASK);
            }
            reports.add(new Report.Printed(step().id(), text, output.length()));
        }
        script.outcome()
                .ifPresentOrElse(
                        status -> end(StepResult.of(status)),
                        () -> later(700, () -> follow(Math.max(offset, output.length()), deadline)));
    }
}
