package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.LocalInstance;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Applies one workload with Slipway and its peers in turn, on the same hosts. */
final class FleetBenchmark {
    private static final int WARM_UP_HOSTS = 100;
    private static final int WARM_UP_RUNS = 3;

    enum Peer {
        NONE,
        TOFU,
        MERGED,
        FLOOR,
        ANSIBLE
    }

    private final LocalInstance server;
    private final Path configuration;
    private final int rounds;
    private final Set<Peer> peers;
    private boolean warm;

    FleetBenchmark(LocalInstance server, Path configuration, int rounds, Set<Peer> peers) {
        this.server = server;
        this.configuration = configuration;
        this.rounds = rounds;
        this.peers = peers;
    }

    void compare(int hosts, Duration roundTrip) throws IOException {
        warmUp();
        Tool slipway = Tool.slipway("Slipway", configuration, server, hosts);
        Map<Tool, Series> all = new LinkedHashMap<>();
        all.put(slipway, new Series(slipway.name()));
        peers.stream()
                .filter(peer -> peer != Peer.NONE)
                .sorted()
                .map(peer -> tool(peer, hosts))
                .forEach(tool -> all.put(tool, new Series(tool.name())));
        long memory = 0;
        try (Workload fleet = new Workload(hosts, roundTrip)) {
            for (int round = 0; round < rounds; round++) {
                try (PeakMemory peak = new PeakMemory(server.process())) {
                    all.get(slipway).add(fleet.apply(slipway));
                    memory = Math.max(memory, peak.bytes());
                }
                for (Map.Entry<Tool, Series> peer :
                        all.entrySet().stream().skip(1).toList()) {
                    peer.getValue().add(fleet.apply(peer.getKey()));
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%n%d hosts, %d ms away, %d cores. Every host was checked after every run.%n%n%s%n",
                hosts,
                roundTrip.toMillis(),
                Runtime.getRuntime().availableProcessors(),
                Series.HEADING);
        all.values().forEach(series -> System.out.println(series.row()));
        System.out.println();
        all.values().stream().skip(1).forEach(peer -> printRatios(all.get(slipway), peer));
        System.out.printf(Locale.ROOT, "The server and its PostgreSQL peaked at %d MiB.%n", memory >> 20);
    }

    /** Each run starts the server of a home that has been used before. */
    void startCold(int hosts) throws IOException {
        Tool slipway = Tool.slipway("Slipway, server stopped", configuration, server, hosts);
        Series cold = new Series(slipway.name());
        try (Workload fleet = new Workload(hosts, Duration.ZERO)) {
            fleet.apply(slipway);
            for (int round = 0; round < rounds; round++) {
                server.cli().run("stop").succeeded();
                cold.add(fleet.apply(slipway));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%n%d hosts.%n%n%s%n%s%n%nThe first step had ended on its host after %.1f s.%n",
                hosts,
                Series.HEADING,
                cold.row(),
                cold.median(Sample::firstStepSeconds));
    }

    /** Logins belong to a run, so none of these serves a later one. */
    private void warmUp() throws IOException {
        if (!warm) {
            Series runs = new Series("Warming up");
            try (Workload fleet = new Workload(WARM_UP_HOSTS, Duration.ZERO)) {
                for (int run = 0; run < WARM_UP_RUNS; run++) {
                    runs.add(fleet.apply(Tool.slipway("Slipway", configuration, server, WARM_UP_HOSTS)));
                }
            }
            warm = true;
        }
    }

    private Tool tool(Peer peer, int hosts) {
        return switch (peer) {
            case TOFU -> Tool.openTofu("OpenTofu", configuration, hosts);
            case MERGED -> Tool.openTofu("OpenTofu, commands merged", Tool.FILES.resolve("merged.tf"), hosts);
            case FLOOR -> Tool.floor(hosts);
            case ANSIBLE -> Tool.ansible();
            case NONE -> throw new IllegalArgumentException(peer.name());
        };
    }

    private static void printRatios(Series slipway, Series peer) {
        System.out.printf(
                Locale.ROOT,
                "%s takes %.2f times Slipway's time, and %.2f times its CPU time.%n",
                peer.name(),
                peer.median(Sample::seconds) / slipway.median(Sample::seconds),
                peer.median(Sample::cpuSeconds) / slipway.median(Sample::cpuSeconds));
    }
}
