package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepCounts;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.state.ledger.MemoryStore;
import dev.slipway.systemtests.simulation.Machines.Machine;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds what the store says against what the machines have seen. The numbers are those of docs/reliability.md. */
final class Promises implements Machines.Witness {
    static final String SECRET = "hunter2-of-the-simulation";
    static final String MASK = "(sensitive)";

    /** A promise that did not hold. */
    static final class Broken extends AssertionError {
        private static final long serialVersionUID = 1;

        Broken(int promise, String how) {
            super("Promise " + promise + " is broken: " + how);
        }
    }

    private record Launch(String step, Script script) {}

    private record Slot(String machine, int position) {}

    private final Timeline time;
    private final Graph graph;
    private final MemoryStore store;
    private final Map<String, Machine> live;
    private final Map<String, Script> scripts = new HashMap<>();
    private final Map<Slot, Launch> launches = new HashMap<>();
    private final Map<String, String> output = new HashMap<>();
    private final Map<String, Long> lastEvents = new HashMap<>();
    private final Set<String> ended = new HashSet<>();
    private RunView applying;
    private boolean changed;

    Promises(Timeline time, Graph graph, MemoryStore store, Map<String, Machine> live) {
        this.time = time;
        this.graph = graph;
        this.store = store;
        this.live = live;
    }

    /** Follows every event. */
    void check() {
        if (!changed) {
            return;
        }
        changed = false;
        Set<String> known = new HashSet<>();
        for (StoredResource object : store.objects()) {
            require(
                    3,
                    known.add(Machines.id(object.object())),
                    () -> object.address() + " is another object's machine");
        }
        store.intents().forEach(intent -> known.add(Machines.id(intent)));
        live.values()
                .forEach(machine -> require(
                        3, known.contains(machine.id()), () -> machine.input() + " is in no state and no intent"));
    }

    @Override
    public void making(Machine machine) {
        time.note("the cloud makes " + machine.id() + " as " + machine.input());
        changed = true;
        for (String id : machine.needs()) {
            Machine needed = live.get(id);
            require(
                    4,
                    needed != null && hasRun(needed, block(needed).tolerant().size()),
                    () -> machine.input() + " is made before " + id + " is ready");
        }
    }

    @Override
    public void deleting(Machine machine) {
        time.note("the cloud deletes " + machine.id());
        changed = true;
        if (applying.action() == Action.DESTROY) {
            live.values()
                    .forEach(other -> require(
                            4,
                            !block(other).dependencies().contains(machine.resource()),
                            () -> machine.input() + " is destroyed before " + other.input()));
        }
    }

    @Override
    public void launching(String step, String id, int position, Script script) {
        time.note("script " + position + " starts on " + id + " as " + step);
        require(2, scripts.put(step, script) == null, () -> "the script of step " + step + " started twice");
        MemoryStore.Step stored = store.step(step);
        // Its executor was given up for lost, and the user has been told that it may run.
        if (stored.status() == StepStatus.INTERRUPTED) {
            return;
        }
        require(6, !stored.status().ended(), () -> "step " + step + " started after it was " + stored.status());
        Machine machine = live.get(id);
        require(
                4,
                machine != null && hasRun(machine, position),
                () -> "script " + position + " on " + id + " is out of order");
        Launch earlier = launches.put(new Slot(id, position), new Launch(step, script));
        if (earlier != null && position != Graph.TEARDOWN) {
            StepStatus status = store.step(earlier.step()).status();
            RunOptions.Resume resume = store.options(stored.run()).resume();
            require(
                    2,
                    status != StepStatus.SUCCEEDED
                            && (status != StepStatus.INTERRUPTED || (resume != null && resume.rerunInterrupted())),
                    () -> "script " + position + " on " + id + " started again after it was " + status);
        }
        checkBatchSize(stored.run(), machine);
    }

    void happened(String run, RunEvent event) {
        changed = true;
        require(1, !ended.contains(run), () -> run + " has an event after its end");
        require(1, event.id() == lastEvents.merge(run, 1L, Long::sum), () -> "the events of " + run + " have a gap");
        switch (event) {
            case RunEvent.RunChanged change -> runChanged(change.run());
            case RunEvent.StepChanged change -> stepChanged(change.step());
            case RunEvent.Output printed -> {
                overheard(printed.text());
                String all = output.merge(printed.step(), printed.text(), String::concat);
                require(
                        2,
                        printedBy(printed.step()).startsWith(all),
                        () -> "the output of " + printed.step() + " is stored as " + all);
            }
            case RunEvent.Notice notice -> overheard(notice.text());
        }
    }

    /** Takes whatever is not sealed. */
    void overheard(String text) {
        require(7, !text.contains(SECRET), () -> "the secret is in " + text);
    }

    void rowAdded(Object row) {
        changed = true;
        for (Field column : row.getClass().getDeclaredFields()) {
            try {
                column.setAccessible(true);
                Object value = column.get(row);
                overheard(
                        value instanceof byte[] bytes
                                ? new String(bytes, StandardCharsets.ISO_8859_1)
                                : value instanceof String text ? text : "");
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** After an apply that succeeded, the cloud and the outputs must be what the file says, as worked out here. */
    void converged(int release) {
        Map<String, String> ids = new HashMap<>();
        Map<String, Machine> rest = new HashMap<>();
        live.values()
                .forEach(machine -> require(
                        3, rest.put(machine.input(), machine) == null, () -> "there are two of " + machine.input()));
        for (Graph.Block block : graph.blocks().values()) {
            String needs = block.dependencies().stream().map(ids::get).collect(Collectors.joining(","));
            String trigger = "t"
                    + switch (block.trigger()) {
                        case NOTHING -> "";
                        case RELEASE -> Integer.toString(release);
                        case DEPENDENCIES -> needs;
                    };
            List<String> own = new ArrayList<>();
            while (own.size() < block.counts().get(release - 1)) {
                String input = block.name() + " " + own.size() + " " + release + "|" + needs;
                Machine machine = rest.remove(input);
                require(
                        9,
                        machine != null
                                && hasRun(machine, block.tolerant().size())
                                && Machines.text(machine.object().attributes(), "triggers_replace")
                                        .equals(trigger),
                        () -> "there is no finished " + input);
                own.add(machine.id());
            }
            ids.put(block.name(), String.join(",", own));
        }
        require(3, rest.isEmpty(), () -> "these are left over: " + new TreeSet<>(rest.keySet()));
        Map<String, String> outputs = new HashMap<>();
        store.outputs().forEach((name, view) -> outputs.put(name, view.value().asText()));
        require(9, outputs.equals(ids), () -> "the outputs are " + outputs);
    }

    static void require(int promise, boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new Broken(promise, otherwise.get());
        }
    }

    private void runChanged(RunView run) {
        time.note(run.id() + " is " + run.status()
                + (run.error() == null ? "" : ": " + run.error().message()));
        overheard(Json.text(run));
        if (run.status() == RunStatus.APPLYING) {
            require(4, applying == null || ended.contains(applying.id()), () -> "two runs apply at once");
            applying = run;
        }
        if (run.status().ended()) {
            ended.add(run.id());
            require(
                    1,
                    run.error() == null || isExpected(run.error()),
                    () -> run.error().toString());
            StepCounts counts = store.statuses(run.id()).stream()
                    .reduce(StepCounts.NONE, (sum, status) -> sum.plus(status, 1), (a, b) -> a);
            require(
                    1,
                    counts.equals(run.steps()) && counts.pending() + counts.running() == 0,
                    () -> run.id() + " ended with " + counts + ", not " + run.steps());
            if (run.status() == RunStatus.SUCCEEDED && run.action() == Action.DESTROY) {
                require(3, live.isEmpty(), () -> "a destroy left " + live.keySet());
            }
        }
    }

    /** The files are valid, so all that a plan may refuse is to repeat an interrupted step. */
    private static boolean isExpected(ApiError error) {
        return !error.code().equals("internal")
                && error.diagnostics().stream()
                        .allMatch(problem -> problem.summary().equals("Interrupted step"));
    }

    private void stepChanged(StepView step) {
        time.note(step.kind() + " of " + step.address() + " is " + step.status() + " as " + step.id());
        require(1, !ended.contains(step.id()), () -> "step " + step.id() + " changed after its end");
        if (!step.status().ended()) {
            return;
        }
        ended.add(step.id());
        Script script = scripts.get(step.id());
        if (script == null) {
            require(
                    2,
                    !step.kind().startsWith("remote-exec") || step.status() != StepStatus.SUCCEEDED,
                    () -> "step " + step.id() + " succeeded, and never ran");
        } else if (step.status() != StepStatus.INTERRUPTED) {
            require(
                    2,
                    script.outcome().equals(Optional.of(step.status())),
                    () -> "step " + step.id() + " is " + step.status() + ", and on its host " + script.outcome());
            require(
                    2,
                    output.getOrDefault(step.id(), "").equals(printedBy(step.id())),
                    () -> "the output of " + step.id() + " is not whole");
        }
    }

    private void checkBatchSize(String run, Machine machine) {
        Rollout rollout = store.options(run).rollout();
        if (rollout == null || rollout.batchSize() == null) {
            return;
        }
        long busy = launches.entrySet().stream()
                .filter(launch -> launch.getValue().script().outcome().isEmpty()
                        && store.step(launch.getValue().step()).run().equals(run)
                        && launch.getKey().position() != Graph.TEARDOWN
                        && live.get(launch.getKey().machine()).resource().equals(machine.resource()))
                .count();
        int largest = rollout.batchAt(
                        Short.MAX_VALUE, Collections.max(block(machine).counts()))
                .size();
        require(4, busy <= largest, () -> busy + " of " + machine.resource() + " run at once, with " + rollout);
    }

    /** Whether its first so many scripts have ended well enough for what follows. */
    private boolean hasRun(Machine machine, int count) {
        return IntStream.range(0, count).allMatch(position -> {
            Launch launch = launches.get(new Slot(machine.id(), position));
            StepStatus status =
                    launch == null ? null : launch.script().outcome().orElse(StepStatus.RUNNING);
            // A script whose time ran out before it started has failed too.
            return status == StepStatus.SUCCEEDED
                    || (block(machine).tolerant().get(position) && (status == null || status == StepStatus.FAILED));
        });
    }

    private String printedBy(String step) {
        return scripts.get(step).printed().replace(SECRET, MASK);
    }

    private Graph.Block block(Machine machine) {
        return graph.blocks().get(machine.resource());
    }
}
