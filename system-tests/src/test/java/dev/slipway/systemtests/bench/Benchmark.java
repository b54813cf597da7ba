package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.LocalInstance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Applies one workload with Slipway and OpenTofu in turn, checking every host after every run, and times large plans. */
@Command(name = "./dev bench", mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    private static final int MOST_HOSTS = 1000;

    @Option(names = "-hosts", description = "How many OpenSSH servers to provision (${DEFAULT-VALUE}).")
    int hosts = 100;

    @Option(names = "-rounds", description = "How many times to measure each tool (${DEFAULT-VALUE}).")
    int rounds = 5;

    @Option(names = "-workload", description = "Another .tf file, with the same variables and the same effect.")
    Path workload = Build.ROOT.resolve("system-tests/src/test/resources/bench/main.tf");

    enum Part {
        FLEET,
        PLAN,
        TASKS,
        UPLOAD
    }

    @Option(names = "-only", description = "Run one part: fleet, plan, tasks or upload.")
    Set<Part> parts = Set.of(Part.values());

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (hosts < 1 || hosts > MOST_HOSTS || rounds < 1 || !Files.isRegularFile(workload)) {
            System.err.println(
                    "Error: -hosts must be from 1 to " + MOST_HOSTS + ", -rounds at least 1, and -workload a file.");
            return 1;
        }
        try (LocalInstance server = new LocalInstance("bench")) {
            if (parts.contains(Part.FLEET)) {
                try (Workload fleet = new Workload(workload, hosts)) {
                    compare(fleet, server);
                }
            }
            if (parts.contains(Part.PLAN)) {
                new PlanBenchmark(server, rounds).run();
            }
            if (parts.contains(Part.TASKS)) {
                TaskBenchmark.run(server);
            }
        }
        if (parts.contains(Part.UPLOAD)) {
            UploadBenchmark.run(rounds);
        }
        return 0;
    }

    private void compare(Workload fleet, LocalInstance server) throws IOException {
        Series cold = new Series("Slipway, server stopped");
        Series warm = new Series("Slipway, server warm");
        Series tofu = new Series("OpenTofu");
        String parallelism = "-parallelism=" + hosts;
        List<String> slipway = List.of(Build.ROOT.resolve("slipway").toString(), "apply", "-auto-approve", parallelism);
        List<String> openTofu = List.of("tofu", "apply", "-auto-approve", "-input=false", "-no-color", parallelism);

        cold.add(fleet.apply(slipway, server.clientEnvironment()));
        try (PeakMemory memory = new PeakMemory(server.process())) {
            for (int round = 0; round < rounds; round++) {
                tofu.add(fleet.apply(openTofu, Map.of("CHECKPOINT_DISABLE", "1")));
                warm.add(fleet.apply(slipway, server.clientEnvironment()));
            }
            System.out.printf(
                    Locale.ROOT,
                    "%n%d hosts, %d cores. Every host was checked after every run.%n%n",
                    hosts,
                    Runtime.getRuntime().availableProcessors());
            System.out.println(Series.HEADING);
            Stream.of(warm, tofu, cold).map(Series::row).forEach(System.out::println);
            System.out.printf(
                    Locale.ROOT,
                    "%nWarm, Slipway takes %.2f of OpenTofu's time and %.2f of its CPU time.%nThe server and its PostgreSQL peaked at %d MiB.%n",
                    warm.median(Sample::seconds) / tofu.median(Sample::seconds),
                    warm.median(Sample::cpuSeconds) / tofu.median(Sample::cpuSeconds),
                    memory.bytes() >> 20);
        }
    }
}
