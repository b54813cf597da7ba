package dev.slipway.planner.engine;

import dev.slipway.configuration.plugins.FunctionCalls;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has executors make the calls of providers' functions that an engine meets. An engine that lacked an answer has decided
 * on an unknown value, so its decisions are dropped. Once the answers are in, a new one takes the run up, as after a crash.
 */
public final class FunctionRounds implements Engine {
    private static final Decisions NOTHING = new Decisions(List.of(), List.of(), List.of(), List.of(), null, null);

    private final RunSnapshot run;
    private final BiFunction<RunSnapshot, FunctionCalls, Engine> begin;
    private final FunctionCalls calls = new FunctionCalls();
    private final Set<String> recorded;
    private final Map<String, StepResult> ended = new LinkedHashMap<>();
    private final Set<String> awaited = new HashSet<>();
    private @Nullable Engine engine;

    public FunctionRounds(RunSnapshot run, BiFunction<RunSnapshot, FunctionCalls, Engine> begin) {
        this.run = run;
        this.begin = begin;
        this.recorded = new HashSet<>(run.batches());
        run.outcomes().forEach(this::receive);
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        if (engine != null && !calls.arePossible()) {
            return engine.advance(outcomes);
        }
        outcomes.forEach(this::receive);
        while (awaited.isEmpty()) {
            Decisions decisions = attempt(outcomes);
            if (!calls.anyOpen()) {
                return keep(decisions);
            }
            engine = null;
            List<NewBatch> batches = ask();
            if (!batches.isEmpty()) {
                return keep(new Decisions(
                        List.of(),
                        List.of(),
                        batches.stream().map(Ids::readOnlyStep).toList(),
                        batches,
                        null,
                        null));
            }
        }
        return NOTHING;
    }

    private Decisions attempt(List<BatchOutcome> outcomes) {
        try {
            if (engine != null) {
                return engine.advance(outcomes);
            }
            List<BatchOutcome> all = ended.entrySet().stream()
                    .map(each -> new BatchOutcome(each.getKey(), each.getValue()))
                    .toList();
            engine = begin.apply(run.withProgress(Set.copyOf(recorded), all), calls);
            return engine.advance(List.of());
        } catch (DiagnosticException e) {
            if (calls.anyOpen()) {
                return NOTHING;
            }
            throw e;
        }
    }

    private Decisions keep(Decisions decisions) {
        if (calls.arePossible() && (decisions.planned() != null || decisions.ending() != null)) {
            // An earlier planner may have asked other questions, and a run cannot end with a batch open.
            recorded.stream().filter(batch -> !ended.containsKey(batch)).forEach(awaited::add);
            if (!awaited.isEmpty()) {
                engine = null;
                return NOTHING;
            }
        }
        decisions.batches().forEach(batch -> recorded.add(batch.id()));
        return decisions;
    }

    private List<NewBatch> ask() {
        List<NewBatch> batches = new ArrayList<>();
        for (CallFunctions question : calls.takeOpen()) {
            NewBatch batch = new Ids(run)
                    .pluginCall(
                            Digests.id(
                                    run.seed(),
                                    question.calls().stream()
                                            .map(CallFunctions.Call::key)
                                            .collect(Collectors.joining())),
                            Ids.Purpose.FUNCTIONS,
                            run.settings().pool(),
                            question,
                            calls.secrets());
            StepResult failure = ended.get(batch.id());
            if (failure != null) {
                question.calls()
                        .forEach(call -> calls.answer(
                                new CallFunctions.Answer(call.key(), null, Failures.message(failure), null)));
            } else if (awaited.add(batch.id()) && !recorded.contains(batch.id())) {
                batches.add(batch);
            }
        }
        return batches;
    }

    private void receive(BatchOutcome outcome) {
        ended.put(outcome.batch(), outcome.result());
        awaited.remove(outcome.batch());
        if (outcome.result().answers() != null) {
            outcome.result().answers().forEach(calls::answer);
        }
    }
}
