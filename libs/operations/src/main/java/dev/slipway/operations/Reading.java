package dev.slipway.operations;

import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;

/** A gauge whose values are worked out for one scrape, so that nothing has to keep it up to date. */
public final class Reading {
    private final GaugeSnapshot.Builder gauge;

    public Reading(String name, String help) {
        this.gauge = GaugeSnapshot.builder().name(name).help(help);
    }

    /** {@code labels} are names and values in turn. */
    public Reading add(double value, String... labels) {
        gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                .labels(Labels.of(labels))
                .value(value)
                .build());
        return this;
    }

    public Reading add(long count, String... labels) {
        return add((double) count, labels);
    }

    public MetricSnapshot done() {
        return gauge.build();
    }
}
