package dev.slipway.planner.terraform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run whose one step is {@code terraform} or {@code tofu}. The program keeps the state, so the stack's stays empty. */
public final class TerraformRun implements Engine {
    private static final Duration TIMEOUT = Duration.ofHours(24);
    private static final Plan NOTHING = new Plan(List.of(), List.of(), Map.of(), Set.of());

    private final Agenda agenda;
    private final boolean planning;
    private final NewStep step;
    private @Nullable StepResult outcome;

    private TerraformRun(RunSnapshot run, NewBatch batch, NewStep step) {
        this.agenda = new Agenda(run);
        this.planning = run.applyingSince() == null;
        this.step = step;
        agenda.send(batch, result -> outcome = result);
    }

    public static Engine of(RunSnapshot run, RunOptions.Terraform terraform) {
        RunTerraform work = terraform.work();
        String address = "module." + work.task();
        Ids ids = new Ids(run);
        String id = ids.batch(address, Ids.Purpose.CHANGE);
        String kind = "terraform:" + work.operation().wireName();
        NewStep step = new NewStep(Ids.step(id, 0), id, address, kind, null, null, 0, false);
        if (run.applyingSince() == null && work.operation() != RunTerraform.Operation.PLAN) {
            // The program plans as it applies, so nothing is known yet of the changes.
            return outcomes -> planned(new ChangeCounts(0, 0, 0, 0), null, List.of(step));
        }
        BatchInput input = new BatchInput(
                List.of(new BatchInput.Step(step.id(), TIMEOUT, 0, false, work)), terraform.secrets(), null);
        return new TerraformRun(
                run, ids.routed(id, run.settings().pool(), id, address, input, new StateEffect.None()), step);
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        if (outcome == null) {
            List<NewStep> steps = planning && !batches.isEmpty() ? List.of(step) : List.of();
            return new Decisions(List.of(), List.of(), steps, batches, null, null);
        }
        if (!outcome.succeeded()) {
            return Decisions.failure(
                    requireNonNullElse(outcome.error(), ApiError.of("step_failed", Failures.message(outcome))));
        }
        if (planning) {
            RunTerraform.Planned plan =
                    Json.read(requireNonNull(outcome.values()).getFirst(), RunTerraform.Planned.class);
            return planned(plan.changes(), plan.text(), List.of());
        }
        Decisions.Ending success = new Decisions.Ending(null, null, Set.of(), List.of(), List.of());
        return new Decisions(List.of(), List.of(), List.of(), List.of(), null, success);
    }

    private static Decisions planned(ChangeCounts changes, @Nullable String text, List<NewStep> steps) {
        PlanView view = new PlanView(changes, List.of(), List.of(), List.of(), List.of(), text);
        return Decisions.of(new Decisions.Planned(NOTHING, view, steps));
    }
}
