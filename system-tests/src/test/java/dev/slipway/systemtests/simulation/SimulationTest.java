package dev.slipway.systemtests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code -Dseeds=N} runs more seeds, and {@code -Dseed=N} prints the story of one. */
final class SimulationTest {
    private static final int SEEDS = Integer.getInteger("seeds", 2000);

    @Test
    void everySeedKeepsThePromises() {
        Long seed = Long.getLong("seed");
        if (seed != null) {
            Simulation simulation = new Simulation(seed, Set.of());
            try {
                simulation.run();
            } finally {
                System.out.println(simulation.story());
            }
            return;
        }
        List<String> failures = LongStream.rangeClosed(1, SEEDS)
                .parallel()
                .mapToObj(each -> failure(each, Set.of()))
                .flatMap(Optional::stream)
                .toList();
        assertThat(failures.stream().limit(20))
                .as("%d of %d seeds failed. -Dseed=N replays one", failures.size(), SEEDS)
                .isEmpty();
    }

    @Test
    void aSeedTellsTheSameStoryEachTime() {
        for (long seed = 1; seed <= 10; seed++) {
            assertThat(story(seed)).isEqualTo(story(seed));
        }
    }

    @Test
    void theStormsBringEveryKindOfFaultAndOfEnding() {
        Set<String> missing = new TreeSet<>(Set.of(
                "planner 1 crashes",
                "planner 2 takes up",
                "executor 2 pauses",
                ", fence 2]",
                "every topic is deleted",
                "is INTERRUPTED",
                "is CANCELLED",
                "is AWAITING_APPROVAL",
                "The rollout stopped",
                "rerunInterrupted=true"));
        for (long seed = 1; seed <= SEEDS && !missing.isEmpty(); seed++) {
            missing.removeIf(story(seed)::contains);
        }
        assertThat(missing).isEmpty();
    }

    @Test
    void withoutFencingAStaleExecutorSpoilsTheOutput() {
        assertThat(failures(Simulation.Safeguard.FENCING)
                        .filter(failure -> failure.contains("Promise 2 is broken: the output"))
                        .findFirst())
                .isPresent();
    }

    @Test
    void withoutTheMarkerAScriptStartsTwice() {
        assertThat(failures(Simulation.Safeguard.MARKER)
                        .filter(failure -> failure.endsWith("started twice"))
                        .findFirst())
                .isPresent();
    }

    private static Stream<String> failures(Simulation.Safeguard without) {
        return LongStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> failure(seed, Set.of(without)))
                .flatMap(Optional::stream);
    }

    private static Optional<String> failure(long seed, Set<Simulation.Safeguard> without) {
        try {
            new Simulation(seed, without).run();
            return Optional.empty();
        } catch (Promises.Broken | RuntimeException e) {
            return Optional.of("Seed " + seed + (without.isEmpty() ? "" : " without " + without) + ": "
                    + (e instanceof Promises.Broken ? e.getMessage() : e));
        }
    }

    private static String story(long seed) {
        Simulation simulation = new Simulation(seed, Set.of());
        simulation.run();
        return simulation.story();
    }
}
