package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.plugins.Choice;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Targeting;
import dev.slipway.planner.provisioners.Resumption;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans a run: finds its plugins, settles what earlier runs left in doubt, and then surveys the configuration and the state. */
public final class Planning implements Engine {
    private final Agenda agenda;
    private final Failures failures = new Failures();
    private final PluginSearch plugins;
    private @Nullable Survey survey;

    /** @param preferred the providers whose plugins the operator prefers to the built-in types */
    public Planning(RunSnapshot run, Program program, Function<String, BundleFiles> bundles, Set<String> preferred) {
        this.agenda = new Agenda(run);
        this.plugins = new PluginSearch(new Choice(program.configuration(), requireNonNull(run.state()), preferred));
        agenda.after(
                List.of(plugins.ask(run, program, agenda)),
                () -> failures.attempt(() -> {
                    PluginChoices chosen = plugins.choices();
                    begin(
                            run,
                            program.needsPlugins() || !chosen.providers().isEmpty()
                                    ? program.with(chosen, run)
                                    : program,
                            bundles);
                }));
    }

    private void begin(RunSnapshot run, Program program, Function<String, BundleFiles> bundles) {
        failures.placeIn(program.configuration());
        Configuration configuration = program.configuration();
        StackState state = requireNonNull(run.state());
        Phase phase = new Phase.Planning(run.plannedAt());
        Evaluation evaluation = program.evaluation(phase);
        Questions questions = new Questions(run, agenda, failures);
        ProviderArguments providers = new ProviderArguments(program, phase, evaluation);
        Problems warnings = new Problems();
        Settlement settlement = new Settlement(state, warnings);
        agenda.after(
                List.of(settlement.ask(agenda, questions, providers)),
                () -> failures.attempt(() -> {
                    Context context = new Context(
                            run,
                            configuration,
                            evaluation,
                            new Targeting(configuration, run.settings().options()),
                            new Inventory(state, settlement.edits(), configuration, warnings),
                            new Draft(),
                            questions,
                            providers,
                            plugins.absent(),
                            agenda);
                    survey = new Survey(context, program, new Resumption(bundles), failures, warnings);
                }));
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        if (!agenda.isExhausted()) {
            return new Decisions(
                    List.of(),
                    List.of(),
                    batches.stream().map(Ids::readOnlyStep).toList(),
                    batches,
                    null,
                    null);
        }
        return plugins.refusal()
                .or(failures::error)
                .map(Decisions::failure)
                .orElseGet(() -> requireNonNull(survey).conclude());
    }
}
