package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.ManageService;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Ids;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Plays the state service and the executors for one stack, around the real engines. A seed picks which batch ends next,
 * and when the planner loses its memory.
 */
final class World {
    /** How a run went. The history has a line such as "CHANGE terraform_data.a" for each batch, as they ended. The timeline also has them as they were sent, after a "+". */
    record Result(
            PlanView view,
            ApiError error,
            List<String> history,
            int mostAtOnce,
            List<String> neverSent,
            List<String> timeline) {}

    final SortedMap<String, StoredResource> state = new TreeMap<>();
    final Map<String, OutputView> outputs = new TreeMap<>();
    /** The batches that fail, as the history names them. */
    final Set<String> failing = new HashSet<>();
    /** The last batch of each name. */
    final Map<String, NewBatch> sent = new HashMap<>();

    /** The files beside main.tf. */
    final Map<String, String> files = new HashMap<>();
    /** What becomes of the provisioner whose work holds a text, in place of success. */
    final Map<String, StepStatus> breaking = new HashMap<>();

    final List<OpenIntent> intents = new ArrayList<>();

    final FakeProvider provider = new FakeProvider();

    Map<String, JsonNode> variables = Map.of();
    int parallelism = 100;
    Set<String> preferredPlugins = Set.of();
    String failureCode = "exit_status";
    /** Those of the last apply. */
    List<Problem> warnings;

    private final Map<String, BundleFiles> bundles = new HashMap<>();
    final long seed;
    private final Random random;
    private int runs;

    World(long seed) {
        this.seed = seed;
        random = new Random(seed);
    }

    Result apply(String configuration) {
        return apply(configuration, RunOptions.NONE);
    }

    Result apply(String configuration, RunOptions options) {
        return new Run(Action.APPLY, configuration, options).finish();
    }

    Result services(RunOptions options) {
        return new Run(Action.SERVICES, "", options).finish();
    }

    Result destroy() {
        return destroy("locals {}", RunOptions.NONE);
    }

    Result destroy(String configuration, RunOptions options) {
        return new Run(Action.DESTROY, configuration, options).finish();
    }

    private final class Run {
        private final String id = "run-" + runs++;
        private final Action action;
        private final RunOptions options;
        private final Map<String, NewBatch> recorded = new HashMap<>();
        private final List<NewBatch> open = new ArrayList<>();
        private final List<BatchOutcome> outcomes = new ArrayList<>();
        private final Set<String> unsent = new TreeSet<>();
        private final List<String> history = new ArrayList<>();
        private final List<String> timeline = new ArrayList<>();
        private Decisions.Planned planned;
        private int mostAtOnce;
        private boolean edited;

        Run(Action action, String configuration, RunOptions options) {
            this.action = action;
            this.options = options;
            files.put("main.tf", configuration);
            bundles.put(id, new TextBundle(files));
        }

        Result finish() {
            Decisions last = phase();
            if (last.planned() != null) {
                planned = last.planned();
                planned.steps().forEach(step -> unsent.add(step.id()));
                last = phase();
            }
            Decisions.Ending ending = last.ending();
            warnings = ending.warnings();
            if (ending.outputs() != null) {
                outputs.keySet().retainAll(ending.keptOutputs());
                outputs.putAll(ending.outputs());
            }
            List<String> neverSent = planned == null
                    ? List.of()
                    : planned.steps().stream()
                            .filter(step -> unsent.contains(step.id()))
                            .map(step -> step.kind() + " " + step.address())
                            .toList();
            return new Result(
                    planned == null ? null : planned.view(), ending.error(), history, mostAtOnce, neverSent, timeline);
        }

        private Decisions phase() {
            Engine engine = Engines.of(snapshot(), bundles::get, preferredPlugins);
            Decisions decisions = engine.advance(List.of());
            while (decisions.planned() == null && decisions.ending() == null) {
                record(decisions);
                List<BatchOutcome> news = new ArrayList<>();
                do {
                    news.add(execute(open.remove(random.nextInt(open.size()))));
                } while (!open.isEmpty() && random.nextBoolean());
                outcomes.addAll(news);
                if (random.nextInt(4) == 0) {
                    engine = Engines.of(snapshot(), bundles::get, preferredPlugins);
                    news.clear();
                }
                decisions = engine.advance(news);
            }
            record(decisions);
            assertThat(open).as("batches that the phase did not wait for").isEmpty();
            return decisions;
        }

        private RunSnapshot snapshot() {
            RunSettings settings = new RunSettings(
                    id,
                    variables,
                    parallelism,
                    "default",
                    Caller.ANONYMOUS,
                    new RunSettings.Limits(8 << 20, 200, 100_000, 1_000_000),
                    options);
            boolean planning = planned == null;
            return new RunSnapshot(
                    id,
                    action,
                    planning ? RunStatus.PLANNING : RunStatus.APPLYING,
                    settings,
                    "seed-" + id,
                    Instant.EPOCH,
                    planning ? null : Instant.EPOCH.plusSeconds(runs),
                    planning
                            ? new StackState(
                                    "lineage",
                                    0,
                                    List.copyOf(state.values()),
                                    Map.copyOf(outputs),
                                    List.copyOf(intents))
                            : null,
                    planning ? null : planned.plan(),
                    Set.copyOf(recorded.keySet()),
                    List.copyOf(outcomes),
                    outcomes.size());
        }

        private void record(Decisions decisions) {
            if (!decisions.edits().isEmpty() && !edited) {
                edited = true;
                decisions
                        .edits()
                        .forEach(edit ->
                                intents.removeIf(intent -> intent.batch().equals(edit.settles())));
                decisions.edits().stream()
                        .map(StateEdit::from)
                        .filter(Objects::nonNull)
                        .forEach(from -> assertThat(state.remove(from)).isNotNull());
                decisions.edits().stream()
                        .map(StateEdit::to)
                        .filter(Objects::nonNull)
                        .forEach(to -> assertThat(state.put(to.address(), to)).isNull());
            }
            decisions
                    .amendments()
                    .forEach(each -> state.computeIfPresent(each.address(), (key, old) -> each.applyTo(old)));
            decisions.steps().forEach(step -> unsent.add(step.id()));
            for (NewBatch batch : decisions.batches()) {
                assertThat(recorded.put(batch.id(), batch))
                        .as("an earlier %s", name(batch))
                        .isNull();
                open.add(batch);
                sent.put(name(batch), batch);
                if (planned != null) {
                    timeline.add("+" + name(batch));
                    assertThat(batch.input().steps())
                            .as("the steps of %s", name(batch))
                            .allMatch(step -> unsent.remove(step.id()), "in the plan");
                }
            }
            mostAtOnce = Math.max(mostAtOnce, open.size());
        }

        private String name(NewBatch batch) {
            if (batch.effect() instanceof StateEffect.None
                    && batch.input().steps().getFirst().work() instanceof ManageService service) {
                return service.operation() + " " + service.service().name() + " " + batch.address();
            }
            return Arrays.stream(Ids.Purpose.values())
                            .filter(purpose -> Digests.id(id, batch.address(), purpose.name())
                                    .equals(batch.id()))
                            .findFirst()
                            .orElseThrow()
                    + " " + batch.address();
        }

        private StepResult provision(NewBatch batch, Provisioning before) {
            StepStatus status = failing.contains(name(batch)) ? StepStatus.FAILED : StepStatus.SUCCEEDED;
            List<Provisioning.Progress> progress = new ArrayList<>();
            for (BatchInput.Step step : batch.input().steps()) {
                if (status != StepStatus.SUCCEEDED) {
                    progress.add(Provisioning.Progress.OPEN);
                    continue;
                }
                String work = Json.text(step.work());
                status = breaking.entrySet().stream()
                        .filter(each -> work.contains(each.getKey()))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(status);
                progress.add(
                        switch (status) {
                            case SUCCEEDED -> Provisioning.Progress.FINISHED;
                            case INTERRUPTED -> Provisioning.Progress.INTERRUPTED;
                            default -> Provisioning.Progress.OPEN;
                        });
            }
            boolean ready = status == StepStatus.SUCCEEDED && !before.teardown();
            state.compute(
                    batch.address(),
                    (key, old) -> old.withTaint(old.tainted() && !ready, ready ? null : before.after(progress)));
            return status == StepStatus.SUCCEEDED
                    ? StepResult.of(status)
                    : StepResult.of(status, "exit_status", "It broke.");
        }

        private BatchOutcome execute(NewBatch batch) {
            if (planned != null) {
                history.add(name(batch));
                timeline.add(name(batch));
            }
            if (batch.effect() instanceof StateEffect.Provision provision) {
                return new BatchOutcome(batch.id(), provision(batch, provision.before()));
            }
            if (failing.contains(name(batch))) {
                return new BatchOutcome(batch.id(), StepResult.of(StepStatus.FAILED, failureCode, "It broke."));
            }
            StepResult result = provider.answer(batch.input().steps().getFirst().work());
            String address = batch.address();
            switch (batch.effect()) {
                case StateEffect.None none -> {}
                case StateEffect.Create create -> {
                    StoredResource old = state.put(
                            address,
                            new StoredResource(
                                    address,
                                    create.origin(),
                                    result.object(),
                                    create.tainted(),
                                    null,
                                    create.tainted() ? Provisioning.NOT_BEGUN : null));
                    if (old != null) {
                        state.put(create.deposeAs(), old.at(create.deposeAs()));
                    }
                }
                case StateEffect.Update update ->
                    state.compute(
                            address, (key, old) -> old.with(result.object()).with(update.origin(), old.teardown()));
                case StateEffect.Provision provision -> throw new AssertionError();
                case StateEffect.Remove remove ->
                    assertThat(state.remove(address)).isNotNull();
            }
            return new BatchOutcome(batch.id(), result);
        }
    }
}
