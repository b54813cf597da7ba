package dev.slipway.state.monitoring;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import dev.slipway.operations.LogIds;
import dev.slipway.operations.Meters;
import dev.slipway.operations.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Counts, logs and traces what this replica has committed. */
@Singleton
public final class Activity implements Meters {
    private static final Logger LOG = Logger.getLogger(LogIds.ACTIVITY);

    private final Counter runs = Counter.builder()
            .name("slipway_runs_ended_total")
            .help("The runs that have ended.")
            .labelNames("action", "status")
            .withoutExemplars()
            .build();
    private final Counter steps = Counter.builder()
            .name("slipway_steps_ended_total")
            .help("The steps that have ended, without those that their run never got to.")
            .labelNames("status")
            .withoutExemplars()
            .build();
    private final Histogram runTimes =
            durations("slipway_run_duration_seconds", "From a run's request to its end.", "action");
    private final Histogram stepTimes =
            durations("slipway_step_duration_seconds", "From a step's start to its end.", "kind");

    /** Prometheus sees no increase in a series that begins at 1. */
    Activity() {
        for (Action action : Action.values()) {
            for (RunStatus status : RunStatus.values()) {
                if (status.ended()) {
                    runs.initLabelValues(action.wireName(), status.wireName());
                }
            }
        }
        for (StepStatus status : StepStatus.values()) {
            if (status.ended()) {
                steps.initLabelValues(status.wireName());
            }
        }
    }

    @Override
    public List<MetricSnapshot> read() {
        return List.of(runs.collect(), steps.collect(), runTimes.collect(), stepTimes.collect());
    }

    /** The events of one run. {@code request} is the {@code traceparent} that is stored with it. */
    public void committed(List<RunEvent> events, @Nullable String request) {
        for (RunEvent event : events) {
            if (event instanceof RunEvent.StepChanged change) {
                count(change.step());
            } else if (event instanceof RunEvent.RunChanged change) {
                log(change.run(), request);
                if (change.run().status().ended()) {
                    ended(change.run(), change.time(), request);
                }
            }
        }
    }

    private void count(StepView step) {
        if (step.status().ended()) {
            steps.labelValues(step.status().wireName()).inc();
            if (step.startedAt() != null && step.endedAt() != null) {
                stepTimes.labelValues(step.kind()).observe(seconds(step.startedAt(), step.endedAt()));
            }
        }
    }

    private static void log(RunView run, @Nullable String request) {
        if (LOG.isInfoEnabled()) {
            LogIds ids = LogIds.ofRun(run.id(), request);
            try (ids) {
                LOG.infof(
                        "Run %s of stack %s: %s",
                        run.id(), run.stack(), run.status().wireName());
            }
        }
    }

    private void ended(RunView run, Instant time, @Nullable String request) {
        runs.labelValues(run.action().wireName(), run.status().wireName()).inc();
        runTimes.labelValues(run.action().wireName()).observe(seconds(run.createdAt(), time));
        if (Tracing.ON) {
            trace(run, time, request);
        }
    }

    private static void trace(RunView run, Instant end, @Nullable String request) {
        Span span = Tracing.run("run " + run.action().wireName(), run.id(), request, run.createdAt())
                .setAttribute("slipway.stack", run.stack())
                .setAttribute("slipway.run.status", run.status().wireName());
        Optional.ofNullable(run.startedAt()).ifPresent(time -> span.addEvent("planning", time));
        Optional.ofNullable(run.applyingSince()).ifPresent(time -> span.addEvent("applying", time));
        ApiError error = run.error();
        if (error != null) {
            // The message is sealed in the database, and so stays out of a trace.
            span.setStatus(StatusCode.ERROR, error.code());
        }
        span.end(end);
    }

    private static double seconds(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toMillis()) / 1000.0;
    }

    private static Histogram durations(String name, String help, String label) {
        return Histogram.builder()
                .name(name)
                .help(help)
                .labelNames(label)
                .classicOnly()
                .classicUpperBounds(0.1, 0.3, 1, 3, 10, 30, 60, 180, 600, 1800, 3600, 10800)
                .withoutExemplars()
                .build();
    }
}
