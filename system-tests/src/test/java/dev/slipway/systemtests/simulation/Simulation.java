package dev.slipway.systemtests.simulation;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.messages.StackChanged;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.state.ledger.MemoryStore;
import dev.slipway.systemtests.simulation.Machines.Machine;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One seed's story. A user applies a random graph in a storm of faults, and then resumes, changes or destroys it. If that fails too,
 * one more apply after the storm must bring about exactly what the file says.
 */
final class Simulation implements MemoryStore.Witness {
    /** What can be taken out, to see the checks fail. */
    enum Safeguard {
        FENCING,
        MARKER
    }

    private static final long LONGEST_RUN = Duration.ofMinutes(45).toMillis();
    private static final long LONGEST_STORM = Duration.ofMinutes(4).toMillis();

    /** As long as Kafka takes to move a silent planner's partitions. */
    private static final int SESSION_SECONDS = 6;

    private final Timeline time;
    private final Graph graph;
    private final MemoryStore store;
    private final Network network;
    private final Machines machines;
    private final Promises promises;
    private final List<Planner> planners;
    private final List<Executor> executors;
    private Planner owner;
    private int silentSeconds;
    private boolean stormy = true;

    Simulation(long seed, Set<Safeguard> without) {
        time = new Timeline(seed);
        graph = Graph.random(time);
        store = new MemoryStore(time, this);
        Map<String, Machine> live = new TreeMap<>();
        promises = new Promises(time, graph, store, live);
        machines = new Machines(
                time, live, time.oneOf(List.of(0, 0, 8, 25)), !without.contains(Safeguard.MARKER), promises);
        network = new Network(time, time.oneOf(List.of(0, 5, 15, 30)), promises::overheard);
        StateService state = new StateService(store, network, !without.contains(Safeguard.FENCING));
        BundleFiles files = graph.files();
        planners = Stream.of("planner 1", "planner 2")
                .map(name -> new Planner(name, time, network, store, files, this::announce))
                .toList();
        executors = Stream.of("executor 1", "executor 2")
                .map(name -> new Executor(name, time, network, state, machines))
                .toList();
        owner = planners.getFirst();
    }

    void run() {
        time.every(1000, this::sweep);
        time.every(2000, () -> {
            if (network.stateIsUp(MemoryStore.LEASE.toMillis())) {
                store.enforceDeadlines();
            }
        });
        time.after(LONGEST_STORM, this::calm);
        strikeLater(time.oneOf(List.of(6_000, 15_000, 40_000)));

        String first = submit(Action.APPLY, 1, options()).orElseThrow();
        if (time.chance(85)) {
            follow(first);
        }
        Optional<String> second = Optional.empty();
        if (store.status(first).ended() && time.chance(70)) {
            RunOptions.Resume resume = new RunOptions.Resume(first, time.chance(70));
            second = submit(
                    Action.APPLY,
                    1,
                    new RunOptions(RunOptions.Goal.CONVERGE, List.of(), List.of(), true, resume)
                            .with(options().rollout()));
        }
        String run = second.or(() -> submit(time.chance(25) ? Action.DESTROY : Action.APPLY, 2, options()))
                .orElseThrow();
        follow(first, run);
        if (store.status(run) == RunStatus.SUCCEEDED && store.view(run).action() == Action.APPLY) {
            promises.converged(second.isPresent() ? 1 : 2);
        } else if (store.status(run) != RunStatus.SUCCEEDED) {
            recover();
        }
    }

    private void recover() {
        calm();
        // What the storm has left on its way may still count as a planner's crash.
        long quiet = time.millis() + 30_000;
        while (time.millis() < quiet) {
            step();
        }
        int release = time.between(1, 2);
        String last = submit(Action.APPLY, release, options()).orElseThrow();
        follow(last);
        Promises.require(8, store.status(last) == RunStatus.SUCCEEDED, () -> "after the storm, " + store.view(last));
        promises.converged(release);
    }

    /** The configuration, and then all that happened. */
    String story() {
        return graph.text() + String.join("\n", time.trace());
    }

    private RunOptions options() {
        return time.chance(50)
                ? RunOptions.NONE
                : RunOptions.NONE.with(Rollout.of(
                        time.oneOf(Arrays.asList("1", "2", "1,2", "50%", null)),
                        time.oneOf(Arrays.asList("1", "50%", null))));
    }

    private Optional<String> submit(Action action, int release, RunOptions options) {
        RunSettings settings = new RunSettings(
                "bundle",
                Map.of("release", IntNode.valueOf(release), "secret", TextNode.valueOf(Promises.SECRET)),
                time.oneOf(List.of(1, 2, 100, 100)),
                "default",
                Caller.ANONYMOUS,
                new RunSettings.Limits(1 << 20, 200, 1000, 1000),
                options);
        time.note("the user asks for " + action + " of release " + release + " with " + options.rollout() + " and "
                + options.resume());
        Optional<String> run = store.create(new NewRun(action, time.chance(75), settings, null, ""));
        if (stormy && time.chance(25)) {
            run.ifPresent(id -> time.after(time.between(0, 25_000), () -> cancel(id)));
        }
        return run;
    }

    private void cancel(String run) {
        if (!store.status(run).ended()) {
            time.note("the user cancels " + run);
            store.cancel(run);
            if (stormy && time.chance(20)) {
                executors.forEach(executor -> executor.crash(50_000));
            }
        }
    }

    private void follow(String... runs) {
        long deadline = time.millis() + LONGEST_RUN;
        for (String run : runs) {
            while (!store.status(run).ended()) {
                Promises.require(6, time.millis() < deadline, () -> run + " is stuck");
                step();
            }
        }
    }

    private void step() {
        time.next();
        promises.check();
    }

    /** A planner that has lost the partition hears nothing more, but finishes what it was doing. */
    private void sweep() {
        if (owner.isRunning()) {
            silentSeconds = 0;
            owner.wake(true);
        } else if (++silentSeconds >= SESSION_SECONDS) {
            planners.stream().filter(Node::isRunning).findFirst().ifPresent(other -> owner = other);
        }
    }

    private void announce(BatchReady batch) {
        network.publish(batch, () -> {
            Executor executor = time.oneOf(executors);
            executor.own(() -> executor.hear(batch)).run();
        });
    }

    private void strikeLater(int mostMillis) {
        time.after(time.between(1, mostMillis), () -> {
            if (stormy) {
                strike();
                strikeLater(mostMillis);
            }
        });
    }

    private void strike() {
        int millis = time.between(200, 20_000);
        switch (time.between(1, 8)) {
            case 1 -> owner.crash(millis / 2);
            case 2 -> owner.pause(millis);
            case 3 -> time.oneOf(executors).crash(millis / 2);
            case 4, 5 -> time.oneOf(executors).pause(millis);
            case 6 -> network.stopState(millis);
            case 7 -> network.deleteTopics();
            default -> {
                time.note("the partition moves");
                owner = time.oneOf(planners);
            }
        }
    }

    private void calm() {
        stormy = false;
        network.calm();
        machines.calm();
    }

    @Override
    public void rowAdded(Object row) {
        promises.rowAdded(row);
    }

    @Override
    public void happened(String run, RunEvent event) {
        promises.happened(run, event);
        if (event instanceof RunEvent.RunChanged change && change.run().status() == RunStatus.AWAITING_APPROVAL) {
            time.after(time.between(1, 3000), () -> store.approve(run));
        }
    }

    @Override
    public void announced() {
        network.publish(StackChanged.of("stack"), () -> {
            Planner planner = owner;
            planner.own(() -> planner.wake(false)).run();
        });
    }
}
