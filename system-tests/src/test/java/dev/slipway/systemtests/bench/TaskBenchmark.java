package dev.slipway.systemtests.bench;

import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Sync;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How soon a registration starts a script on its host, and what idle tasks cost. */
final class TaskBenchmark {
    private static final int WARM_UP = 20;
    private static final int SAMPLES = 31;
    private static final int IDLE_TASKS = 200;
    private static final Duration IDLE = Duration.ofSeconds(60);

    private TaskBenchmark() {}

    static void run(LocalInstance server) throws Exception {
        server.cli().run("runs").succeeded();
        try (Lab lab = new Lab("bench")) {
            latency(lab, server);
        }
        try (Lab lab = new Lab("bench")) {
            idle(lab, server);
        }
    }

    private static void latency(Lab lab, LocalInstance server) throws Exception {
        Host host = lab.hosts(1).getFirst();
        Sync sync = Sync.of(lab, server).provisioning("latency", host);
        sync.start();
        sync.awaitSuccess("latency", 1);
        List<Long> millis = new ArrayList<>();
        List<List<Long>> stages = new ArrayList<>();
        for (int round = 0; round < WARM_UP + SAMPLES; round++) {
            String id = "host-" + round;
            long sent = System.currentTimeMillis();
            sync.register("latency", id, host);
            sync.awaitSuccess("latency", 2 * round + 2);
            millis.add(Files.getLastModifiedTime(Path.of(host.variables().directory(), "ledger"))
                            .toMillis()
                    - sent);
            RunView run = server.api().run(sync.events("latency").getFirst().runId());
            StepView script = server.api().steps(run.id()).getLast();
            stages.add(Stream.of(run.createdAt(), run.applyingSince(), script.startedAt())
                    .map(time -> time.toEpochMilli() - sent)
                    .toList());
            sync.deregister(id);
            sync.awaitSuccess("latency", 2 * round + 3);
        }
        List<Long> sorted = millis.stream().skip(WARM_UP).sorted().toList();
        System.out.printf(
                Locale.ROOT,
                "%nFrom a registration to its script, %d times after %d to warm up: median %d ms, from %d to %d.%n",
                SAMPLES,
                WARM_UP,
                sorted.get(SAMPLES / 2),
                sorted.getFirst(),
                sorted.getLast());
        System.out.printf(
                Locale.ROOT,
                "The run is stored after %d ms, planned after %d, and its script's step begins after %d.%n",
                median(stages, 0),
                median(stages, 1),
                median(stages, 2));
    }

    private static long median(List<List<Long>> stages, int stage) {
        return stages.stream()
                .skip(WARM_UP)
                .map(times -> times.get(stage))
                .sorted()
                .toList()
                .get(SAMPLES / 2);
    }

    private static void idle(Lab lab, LocalInstance server) throws Exception {
        List<String> names = IntStream.range(0, IDLE_TASKS)
                .mapToObj(number -> "idle-" + number)
                .toList();
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED
                        + names.stream().map(name -> Sync.task(name, "quiet")).collect(Collectors.joining()));
        Program daemon = sync.start();
        for (String name : names) {
            sync.awaitSuccess(name, 1);
        }
        // What the first applies leave to the compiler and the collector is not idling.
        Thread.sleep(IDLE.dividedBy(4));
        List<ProcessHandle> processes = Stream.concat(
                        Stream.of(daemon.handle(), server.process(), server.postgres()),
                        server.postgres().descendants())
                .toList();
        List<Duration> before = processes.stream().map(TaskBenchmark::cpu).toList();
        Thread.sleep(IDLE);
        long used = IntStream.range(0, processes.size())
                .mapToLong(index -> Math.max(
                        0, cpu(processes.get(index)).minus(before.get(index)).toMillis()))
                .sum();
        System.out.printf(
                Locale.ROOT,
                "With %d idle tasks, each on a service of its own, the daemon, the server and its PostgreSQL use %.1f%% of a core.%n",
                IDLE_TASKS,
                100.0 * used / IDLE.toMillis());
    }

    private static Duration cpu(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
