package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.engine.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a plan: deletes in reverse order of dependency, and creates and updates in the configuration's order. */
public final class Applying implements Engine {
    /** Bounds one round of decisions, for instances that have no host to wait for. */
    private static final int CALLS_AT_ONCE = 500;

    private final Plan plan;
    private final Agenda agenda;
    private final Failures failures = new Failures();
    private final @Nullable Changes changes;
    private List<StateEdit> moves;

    /** A destroy has no {@code program}. */
    public Applying(RunSnapshot run, @Nullable Program program) {
        this.plan = requireNonNull(run.plan());
        this.agenda = new Agenda(run);
        this.moves = plan.instances().stream()
                .flatMap(instance -> Stream.ofNullable(instance.prior())
                        .filter(prior -> !prior.address().equals(instance.address()))
                        .map(prior -> new StateEdit(prior.address(), prior.at(instance.address()))))
                .toList();
        Lane providerCalls = agenda.lane(CALLS_AT_ONCE);
        Deletions deletions = new Deletions(run, agenda, providerCalls, failures);
        this.changes = program == null ? null : new Changes(run, program, agenda, providerCalls, deletions, failures);
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        Decisions decisions = new Decisions(
                moves,
                agenda.isExhausted() ? amendments() : List.of(),
                List.of(),
                batches,
                null,
                agenda.isExhausted() ? ending() : null);
        moves = List.of();
        return decisions;
    }

    private List<Decisions.Amendment> amendments() {
        List<Decisions.Amendment> origins = new ArrayList<>();
        for (Plan.Instance instance : plan.instances()) {
            if (instance.action() == ChangeAction.NONE
                    && !requireNonNull(instance.prior()).origin().equals(instance.origin())) {
                origins.add(new Decisions.Amendment(instance.address(), requireNonNull(instance.origin()), null));
            }
        }
        return origins;
    }

    private Decisions.Ending ending() {
        return new Decisions.Ending(
                failures.error().orElse(null),
                changes == null ? Map.of() : changes.outputs(),
                changes == null ? Set.of() : changes.unreachedOutputs());
    }
}
