package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.LocalInstance;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of the benchmarks. */
@Command(name = "./dev bench", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    private static final int MOST_HOSTS = 1000;

    @Option(names = "-hosts", split = ",", description = "The sizes of the fleets of OpenSSH servers (100).")
    List<Integer> hosts = List.of(100);

    @Option(names = "-round-trip", description = "The delay to the hosts and back, in milliseconds (none).")
    int roundTrip;

    @Option(names = "-peers", split = ",", description = "Of none, tofu, merged, floor and ansible (the middle three).")
    Set<FleetBenchmark.Peer> peers =
            Set.of(FleetBenchmark.Peer.TOFU, FleetBenchmark.Peer.MERGED, FleetBenchmark.Peer.FLOOR);

    @Option(names = "-rounds", description = "How many times to measure each tool (${DEFAULT-VALUE}).")
    int rounds = 5;

    @Option(names = "-workload", description = "Another .tf file, with the same variables and the same effect.")
    Path workload = Build.ROOT.resolve("system-tests/src/test/resources/bench/main.tf");

    @Option(names = "-rate", description = "How many times a second the part api reads a run (${DEFAULT-VALUE}).")
    int rate = 200;

    enum Part {
        API,
        FLEET,
        COLD,
        ENGINE,
        EXECUTORS,
        PLAN,
        PLUGINS,
        TASKS,
        UPLOAD
    }

    @Option(names = "-only", split = ",", description = "The parts to run, of ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = Set.of(Part.values());

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (hosts.stream().anyMatch(size -> size < 1 || size > MOST_HOSTS)
                || roundTrip < 0
                || rounds < 1
                || rate < 1
                || !Files.isRegularFile(workload)) {
            System.err.println("Error: -hosts must be from 1 to " + MOST_HOSTS
                    + ", -rounds and -rate at least 1, -round-trip not negative, and -workload a file.");
            return 1;
        }
        try (LocalInstance server = new LocalInstance("bench")) {
            if (parts.contains(Part.FLEET)) {
                FleetBenchmark fleet = new FleetBenchmark(server, workload, rounds, peers);
                for (int size : hosts) {
                    fleet.compare(size, Duration.ofMillis(roundTrip));
                }
            }
            if (parts.contains(Part.COLD)) {
                new FleetBenchmark(server, workload, rounds, peers).startCold(hosts.getFirst());
            }
            if (parts.contains(Part.PLAN)) {
                new PlanBenchmark(server, rounds).run();
            }
            if (parts.contains(Part.PLUGINS)) {
                PluginBenchmark.run(server, rounds);
            }
            if (parts.contains(Part.TASKS)) {
                TaskBenchmark.run(server);
            }
        }
        if (parts.contains(Part.ENGINE)) {
            EngineBenchmark.run(rounds);
        }
        if (parts.contains(Part.EXECUTORS)) {
            ExecutorsBenchmark.run();
        }
        if (parts.contains(Part.API)) {
            ApiBenchmark.run(rounds, rate);
        }
        if (parts.contains(Part.UPLOAD)) {
            UploadBenchmark.run(rounds);
        }
        return 0;
    }
}
