package dev.slipway.operations;

import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Puts ids on all that the current thread logs, until it is closed. The JSON format shows them. */
public final class LogIds implements AutoCloseable {
    /** The category of the lines that tell of ordinary work, such as the end of a step. */
    public static final String ACTIVITY = "dev.slipway.activity";

    private static final String RUN = "run_id";
    private static final String STEP = "step_id";
    private static final String TRACE = "trace_id";

    private LogIds() {}

    /** {@code request} is the {@code traceparent} that is stored with the run. */
    public static LogIds ofRun(String run, @Nullable String request) {
        MDC.put(RUN, run);
        if (Tracing.ON) {
            MDC.put(TRACE, Tracing.traceId(run, request));
        }
        return new LogIds();
    }

    public void step(@Nullable String step) {
        if (step == null) {
            MDC.remove(STEP);
        } else {
            MDC.put(STEP, step);
        }
    }

    @Override
    public void close() {
        MDC.remove(RUN);
        MDC.remove(STEP);
        MDC.remove(TRACE);
    }
}
