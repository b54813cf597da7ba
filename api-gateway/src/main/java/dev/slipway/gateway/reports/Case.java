package dev.slipway.gateway.reports;

import java.time.Duration;

/**
 * One case of a report.
 *
 * @param message one sentence on why it did not pass
 * @param detail the steps or the diagnostics behind the message
 * @param output the end of what the host printed
 */
record Case(String name, Duration time, Verdict verdict, String message, String detail, String output) {
    /** A failure is a step that said so. An error is an outcome that is not known, or a run that failed by itself. */
    enum Verdict {
        PASSED,
        SKIPPED,
        FAILURE,
        ERROR
    }
}
