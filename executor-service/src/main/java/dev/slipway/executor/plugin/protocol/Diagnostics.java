package dev.slipway.executor.plugin.protocol;

import dev.slipway.contracts.api.Problem;
import dev.slipway.hcl.diagnostic.Severity;
import java.util.List;

/** The {@code Diagnostic} and {@code AttributePath} messages. */
public final class Diagnostics {
    private static final int SEVERITY = 1;
    private static final int SUMMARY = 2;
    private static final int DETAIL = 3;
    private static final int PATH = 4;
    private static final int WARNING = 2;

    private static final int STEPS = 1;
    private static final int STEP_NAME = 1;
    private static final int STEP_KEY = 2;
    private static final int STEP_INDEX = 3;

    private Diagnostics() {}

    public static boolean isError(Problem problem) {
        return problem.severity().equals("error");
    }

    static List<Problem> in(Message response, int field) {
        return response.messages(field).stream()
                .map(found -> Problem.unplaced(
                                found.number(SEVERITY) == WARNING ? Severity.WARNING : Severity.ERROR,
                                found.text(SUMMARY).strip(),
                                found.text(DETAIL).strip())
                        .about(new Problem.Subject(null, false, path(found.message(PATH)))))
                .toList();
    }

    static List<String> path(Message path) {
        return path.messages(STEPS).stream()
                .map(step -> step.has(STEP_INDEX)
                        ? Long.toString(step.number(STEP_INDEX))
                        : step.text(step.has(STEP_KEY) ? STEP_KEY : STEP_NAME))
                .toList();
    }
}
