package dev.slipway.executor.claims;

import dev.slipway.executor.ExecutorSettings;
import dev.slipway.operations.Meters;
import dev.slipway.operations.Reading;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import jakarta.inject.Singleton;
import java.util.List;

/** How busy this executor is. */
@Singleton
final class ExecutorMeters implements Meters {
    private final ExecutorSettings settings;
    private final LeaseKeeper leases;
    private final StepsConsumer consumer;

    ExecutorMeters(ExecutorSettings settings, LeaseKeeper leases, StepsConsumer consumer) {
        this.settings = settings;
        this.leases = leases;
        this.consumer = consumer;
    }

    @Override
    public List<MetricSnapshot> read() {
        return List.of(
                gauge("slipway_executor_capacity", "How many batches it can work on at once.", settings.capacity()),
                gauge(
                        "slipway_executor_batches",
                        "The batches that it holds.",
                        leases.held().stream().filter(batch -> !batch.over()).count()),
                gauge("slipway_ssh_connections", "Its SSH logins, idle ones too.", consumer.sshConnections()),
                CounterSnapshot.builder()
                        .name("slipway_lease_takeovers")
                        .help("The batches that it has claimed after another executor.")
                        .dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                                .labels(Labels.of("pool", settings.pool()))
                                .value((double) leases.takeovers())
                                .build())
                        .build());
    }

    private MetricSnapshot gauge(String name, String help, long value) {
        return new Reading(name, help).add(value, "pool", settings.pool()).done();
    }
}
