package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Provisioning;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.StepResult;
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
    /** How a run went. The history has a line such as "CHANGE terraform_data.a" for each batch, as they ended. */
    record Result(PlanView view, ApiError error, List<String> history, int mostAtOnce, List<String> neverSent) {}

    final SortedMap<String, StoredResource> state = new TreeMap<>();
    final Map<String, OutputView> outputs = new TreeMap<>();
    /** The batches that fail, as the history names them. */
    final Set<String> failing = new HashSet<>();
    /** The last batch of each name. */
    final Map<String, NewBatch> sent = new HashMap<>();

    int parallelism = 100;

    private final Random random;
    private int runs;
    private int objects;

    World(long seed) {
        this.random = new Random(seed);
    }

    Result apply(String configuration) {
        return new Run(Action.APPLY, configuration).finish();
    }

    Result destroy() {
        return new Run(Action.DESTROY, "this is never read {").finish();
    }

    private final class Run {
        private final String id = "run-" + runs++;
        private final Action action;
        private final FileTree files;
        private final Map<String, NewBatch> recorded = new HashMap<>();
        private final List<NewBatch> open = new ArrayList<>();
        private final List<BatchOutcome> outcomes = new ArrayList<>();
        private final Set<String> unsent = new TreeSet<>();
        private final List<String> history = new ArrayList<>();
        private Decisions.Planned planned;
        private int mostAtOnce;
        private boolean edited;

        Run(Action action, String configuration) {
            this.action = action;
            this.files = new MemoryTree(Map.of("main.tf", configuration));
        }

        Result finish() {
            Decisions last = phase();
            if (last.planned() != null) {
                planned = last.planned();
                planned.steps().forEach(step -> unsent.add(step.id()));
                last = phase();
            }
            Decisions.Ending ending = last.ending();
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
            return new Result(planned == null ? null : planned.view(), ending.error(), history, mostAtOnce, neverSent);
        }

        private Decisions phase() {
            Engine engine = Engines.of(snapshot(), () -> files);
            Decisions decisions = engine.advance(List.of());
            while (decisions.planned() == null && decisions.ending() == null) {
                record(decisions);
                List<BatchOutcome> news = new ArrayList<>();
                do {
                    news.add(execute(open.remove(random.nextInt(open.size()))));
                } while (!open.isEmpty() && random.nextBoolean());
                outcomes.addAll(news);
                if (random.nextInt(4) == 0) {
                    engine = Engines.of(snapshot(), () -> files);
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
                    "bundle",
                    Map.<String, JsonNode>of(),
                    parallelism,
                    "default",
                    Caller.ANONYMOUS,
                    new RunSettings.Limits(8 << 20, 200, 100_000, 1_000_000),
                    RunOptions.NONE);
            boolean planning = planned == null;
            return new RunSnapshot(
                    id,
                    action,
                    planning ? RunStatus.PLANNING : RunStatus.APPLYING,
                    settings,
                    "seed-" + id,
                    Instant.EPOCH,
                    planning ? null : Instant.EPOCH.plusSeconds(runs),
                    planning ? new StackState("lineage", 0, List.copyOf(state.values()), Map.copyOf(outputs)) : null,
                    planning ? null : planned.plan(),
                    Set.copyOf(recorded.keySet()),
                    List.copyOf(outcomes),
                    outcomes.size());
        }

        private void record(Decisions decisions) {
            if (!decisions.edits().isEmpty() && !edited) {
                edited = true;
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
                    .forEach(each ->
                            state.compute(each.address(), (key, old) -> old.with(each.origin(), each.teardown())));
            for (NewBatch batch : decisions.batches()) {
                assertThat(recorded.put(batch.id(), batch))
                        .as("an earlier %s", name(batch))
                        .isNull();
                open.add(batch);
                sent.put(name(batch), batch);
                if (planned != null) {
                    assertThat(batch.input().steps())
                            .as("the steps of %s", name(batch))
                            .allMatch(step -> unsent.remove(step.id()), "in the plan");
                }
            }
            mostAtOnce = Math.max(mostAtOnce, open.size());
        }

        private String name(NewBatch batch) {
            return Arrays.stream(Ids.Purpose.values())
                            .filter(purpose -> Digests.id(id, batch.address(), purpose.name())
                                    .equals(batch.id()))
                            .findFirst()
                            .orElseThrow()
                    + " " + batch.address();
        }

        private BatchOutcome execute(NewBatch batch) {
            if (planned != null) {
                history.add(name(batch));
            }
            if (failing.contains(name(batch))) {
                return new BatchOutcome(batch.id(), StepResult.of(StepStatus.FAILED, "exit_status", "It broke."));
            }
            StepResult result =
                    FakeProvider.answer(batch.input().steps().getFirst().work(), "id-" + objects++);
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
                case StateEffect.Provision provision ->
                    state.compute(address, (key, old) -> old.withTaint(false, null));
                case StateEffect.Remove remove ->
                    assertThat(state.remove(address)).isNotNull();
            }
            return new BatchOutcome(batch.id(), result);
        }
    }
}
