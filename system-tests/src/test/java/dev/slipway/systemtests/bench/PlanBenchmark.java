package dev.slipway.systemtests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Times the plan of a small and a large stack, from an empty state and with everything applied. */
final class PlanBenchmark {
    private static final Path CONFIGURATION = Build.ROOT.resolve("system-tests/src/test/resources/bench/plan");
    private static final int SMALL = 1000;
    private static final int LARGE = 10_000;

    private final Cli cli;
    private final int rounds;

    PlanBenchmark(LocalInstance server, int rounds) {
        this.cli = server.cli().in(CONFIGURATION);
        this.rounds = rounds;
    }

    void run() throws IOException {
        List<String> rows = new ArrayList<>();
        rows.add(row("Empty", instances -> instances + " to add"));
        for (int instances : List.of(SMALL, LARGE)) {
            command("apply", instances, "-auto-approve").succeeded();
        }
        rows.add(row("All applied", instances -> "No changes"));
        System.out.printf(
                Locale.ROOT, "%n| State | %,d instances | %,d instances | Ratio |%n|---|---|---|---|%n", SMALL, LARGE);
        rows.forEach(System.out::println);
    }

    private String row(String state, IntFunction<String> summary) throws IOException {
        double large = median(LARGE, summary);
        double small = median(SMALL, summary);
        return String.format(Locale.ROOT, "| %s | %.1f s | %.1f s | %.1f |", state, small, large, large / small);
    }

    /** The first plan only warms the server. */
    private double median(int instances, IntFunction<String> summary) throws IOException {
        Series series = new Series("Plan of " + instances);
        for (int round = 0; round <= rounds; round++) {
            long start = System.nanoTime();
            Outcome outcome = command("plan", instances, "-no-color");
            double seconds = (System.nanoTime() - start) / 1e9;
            assertThat(outcome.succeeded().out()).contains(summary.apply(instances));
            if (round > 0) {
                series.add(new Sample(seconds, 0, 0));
            }
        }
        return series.median(Sample::seconds);
    }

    private Outcome command(String name, int instances, String flag) throws IOException {
        return cli.run(name, flag, "-stack", "plan-" + instances, "-var", "instances=" + instances);
    }
}
