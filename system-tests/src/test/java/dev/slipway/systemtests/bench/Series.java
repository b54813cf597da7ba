package dev.slipway.systemtests.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The runs of one tool. */
final class Series {
    static final String HEADING = "| | Runs | Median time | Range | CPU time | Logins |\n|---|---|---|---|---|---|";

    private final String name;
    private final List<Sample> samples = new ArrayList<>();

    Series(String name) {
        this.name = name;
    }

    void add(Sample sample) {
        samples.add(sample);
        System.err.printf(Locale.ROOT, "%s: %.2f s, CPU %.1f s%n", name, sample.seconds(), sample.cpuSeconds());
    }

    String name() {
        return name;
    }

    double median(ToDoubleFunction<Sample> measure) {
        double[] sorted = samples.stream().mapToDouble(measure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    String row() {
        var times = samples.stream().mapToDouble(Sample::seconds).summaryStatistics();
        return String.format(
                Locale.ROOT,
                "| %s | %d | %.2f s | %.2f to %.2f s | %.1f s | %.0f |",
                name,
                samples.size(),
                median(Sample::seconds),
                times.getMin(),
                times.getMax(),
                median(Sample::cpuSeconds),
                median(Sample::logins));
    }
}
