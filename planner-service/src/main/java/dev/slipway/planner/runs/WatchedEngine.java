package dev.slipway.planner.runs;

import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.operations.LogIds;
import dev.slipway.operations.Tracing;
import dev.slipway.planner.engine.Engine;
import io.opentelemetry.api.trace.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine whose evaluations are spans of its run's trace, and whose log lines name the run. */
record WatchedEngine(
        Engine engine, String run, String phase, @Nullable String request) implements Engine {
    static Engine of(RunSnapshot snapshot, Engine engine) {
        return new WatchedEngine(engine, snapshot.id(), snapshot.status().wireName(), snapshot.trace());
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        LogIds ids = LogIds.ofRun(run, request);
        try (ids) {
            return Tracing.ON ? traced(outcomes) : engine.advance(outcomes);
        }
    }

    private Decisions traced(List<BatchOutcome> outcomes) {
        Span span = Tracing.within("evaluate", run, request)
                .setAttribute("slipway.run.status", phase)
                .setAttribute("slipway.outcomes", outcomes.size())
                .startSpan();
        try {
            Decisions decisions = engine.advance(outcomes);
            span.setAttribute("slipway.batches", decisions.batches().size());
            return decisions;
        } finally {
            span.end();
        }
    }
}
