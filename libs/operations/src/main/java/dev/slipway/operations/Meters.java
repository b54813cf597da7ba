package dev.slipway.operations;

import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.List;

/** A bean with metrics. It is asked at each scrape, on a thread that may block. */
public interface Meters {
    List<MetricSnapshot> read();
}
