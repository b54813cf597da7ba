package dev.slipway.systemtests.bench;

import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What more executors gain, when each takes few hosts at once and the steps mostly wait. */
final class ExecutorsBenchmark {
    /** Hosts are shared out by a hash, so the busiest executor needs one more wave than the mean. That must be one of many. */
    private static final int HOSTS = 600;

    private static final int WARM_UP_HOSTS = 100;
    private static final Map<String, String> NARROW = Map.of("slipway.executor.capacity", "25");

    private ExecutorsBenchmark() {}

    static void run() throws Exception {
        List<Service> executors = new ArrayList<>();
        try (Cluster cluster = Cluster.ofItsOwn().running();
                Workload few = new Workload(WARM_UP_HOSTS, Duration.ZERO);
                Workload fleet = new Workload(HOSTS, Duration.ZERO)) {
            cluster.executors().forEach(Service::kill);
            Tool warming = Tool.slipway("Slipway", Tool.FILES.resolve("merged.tf"), cluster, WARM_UP_HOSTS);
            Tool waiting = Tool.slipway("Slipway", Tool.FILES.resolve("waiting.tf"), cluster, HOSTS);
            List<String> rows = new ArrayList<>();
            double alone = 0;
            for (int count : List.of(1, 2, 4)) {
                while (executors.size() < count) {
                    executors.add(cluster.executor().replica(NARROW));
                }
                few.apply(warming);
                double seconds = fleet.apply(waiting).seconds();
                alone = count == 1 ? seconds : alone;
                rows.add(String.format(Locale.ROOT, "| %d | %.1f s | %.2f |", count, seconds, alone / seconds));
            }
            System.out.printf("%n| Executors | %d hosts | Throughput |%n|---|---|---|%n", HOSTS);
            rows.forEach(System.out::println);
        } finally {
            executors.forEach(Service::kill);
        }
    }
}
