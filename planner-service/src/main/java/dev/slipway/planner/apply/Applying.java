package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.rollout.Gate;
import dev.slipway.planner.rollout.Roster;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a plan: edits the state, deletes in reverse order of dependency, and creates and updates in the configuration's. */
public final class Applying implements Engine {
    private final Plan plan;
    private final Agenda agenda;
    private final Failures failures = new Failures();
    private final Gate gate;
    private final Dispatcher dispatcher;
    private final @Nullable Changes changes;
    private List<StateEdit> edits;

    /** The plan of a destroy or a refresh holds all that applying it takes, so those load no program. */
    public Applying(RunSnapshot run, Supplier<Program> program) {
        this.plan = requireNonNull(run.plan());
        this.agenda = new Agenda(run);
        this.edits = plan.edits();
        Roster roster = new Roster(run, agenda);
        this.gate = roster.gate();
        this.dispatcher = new Dispatcher(run, agenda, failures, gate);
        ServiceRemovals removals = new ServiceRemovals(run, agenda, dispatcher, failures);
        Deletions deletions = new Deletions(run, agenda, dispatcher, removals, roster);
        this.changes = run.goal() == RunOptions.Goal.CONVERGE
                ? new Changes(run, program.get(), agenda, dispatcher, removals, deletions, failures)
                : null;
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        Decisions decisions = new Decisions(
                edits, dispatcher.takeAmendments(), List.of(), batches, null, agenda.isExhausted() ? ending() : null);
        edits = List.of();
        return decisions;
    }

    private Decisions.Ending ending() {
        gate.explain(failures);
        Set<String> kept = new TreeSet<>(plan.keptOutputs());
        if (changes != null) {
            kept.addAll(changes.unreachedOutputs());
        }
        return new Decisions.Ending(
                failures.error().orElse(null),
                changes == null ? plan.outputs() : changes.outputs(),
                kept,
                Failures.toProblems(Stream.concat(
                                changes == null ? Stream.empty() : changes.warnings().stream(),
                                failures.warnings().stream())
                        .toList()),
                List.of());
    }
}
