package dev.slipway.systemtests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Tofu;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times the plan of 100 resources of provider plugins beside OpenTofu's, with the same plugins. */
final class PluginBenchmark {
    private static final Path CONFIGURATION =
            Build.ROOT.resolve("system-tests/src/test/resources/bench/plugins/main.tf");
    private static final int WARM_UPS = 3;

    private final Cli slipway;
    private final Tofu tofu;
    private final int rounds;

    private PluginBenchmark(Cli slipway, Tofu tofu, int rounds) {
        this.slipway = slipway;
        this.tofu = tofu;
        this.rounds = rounds;
    }

    static void run(LocalInstance server, int rounds) throws Exception {
        try (Lab lab = new Lab("plugins")) {
            String source = Files.readString(CONFIGURATION);
            Cli slipway = lab.stack(server).write("main.tf", source).cli();
            Path theirs = lab.directory();
            Files.writeString(theirs.resolve("main.tf"), source);
            new PluginBenchmark(slipway, Tofu.init(theirs, Map.of()), rounds).compare();
        }
    }

    private void compare() throws Exception {
        String empty = row("Empty", "100 to add");
        slipway.run("apply", "-auto-approve").succeeded();
        tofu.run("apply", "-auto-approve").succeeded();
        String applied = row("All applied", "No changes");
        System.out.printf("%n| State | Slipway | OpenTofu | Ratio |%n|---|---|---|---|%n%s%n%s%n", empty, applied);
    }

    private String row(String state, String summary) throws Exception {
        Series ours = new Series("Slipway's plan");
        Series theirs = new Series("OpenTofu's plan");
        for (int round = -WARM_UPS; round < rounds; round++) {
            Sample our = time(() -> slipway.run("plan", "-no-color"), summary);
            Sample their = time(() -> tofu.run("plan"), summary);
            if (round >= 0) {
                ours.add(our);
                theirs.add(their);
            }
        }
        double our = ours.median(Sample::seconds);
        double their = theirs.median(Sample::seconds);
        return String.format(Locale.ROOT, "| %s | %.2f s | %.2f s | %.2f |", state, our, their, our / their);
    }

    private static Sample time(Callable<Outcome> plan, String summary) throws Exception {
        long start = System.nanoTime();
        Outcome outcome = plan.call();
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(outcome.succeeded().out()).contains(summary);
        return new Sample(seconds, 0, 0);
    }
}
