package dev.slipway.planner.engine;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What has gone wrong in a run: mistakes that evaluation found, and batches that did not succeed. */
public final class Failures {
    private final Problems problems = new Problems();
    private final Problems warnings = new Problems();
    private final SortedMap<String, String> batches = new TreeMap<>();
    private String stop = "";
    private Places places = new Places(null);

    /** Has what plugins say placed in these files. */
    public void placeIn(Configuration configuration) {
        places = new Places(configuration);
    }

    /** False if the work met a mistake in the configuration, which is then kept. */
    public boolean attempt(Runnable work) {
        try {
            work.run();
            return true;
        } catch (DiagnosticException e) {
            problems.addAll(e.diagnostics());
            return false;
        }
    }

    public void add(Diagnostic mistake) {
        problems.add(mistake);
    }

    /** False if the batch did not succeed, which is then kept. */
    public boolean check(NewBatch batch, StepResult outcome) {
        if (outcome.warnings() != null) {
            outcome.warnings().forEach(warning -> warnings.add(places.of(warning, batch.address())));
        }
        if (outcome.error() != null) {
            outcome.error().diagnostics().forEach(problem -> problems.add(places.of(problem, batch.address())));
        }
        if (!outcome.succeeded()) {
            // A step that plans many instances says itself which one it failed at.
            boolean named = batch.input().steps().getFirst().work() instanceof PlanResources;
            batches.put(batch.address(), (named ? "" : batch.address() + " failed: ") + message(outcome));
        }
        return outcome.succeeded();
    }

    /** Says why work that could have started did not. */
    public void stopped(String why) {
        stop = " " + why;
        warn(Diagnostic.warning("Rollout stopped", why, null));
    }

    public void warn(Diagnostic warning) {
        warnings.add(warning);
    }

    /** A data source of a {@code check} block that cannot be read is only worth a warning. False for any other. */
    public boolean excuse(Resource source, StepResult outcome) {
        if (source.inCheck()) {
            warnings.add(Diagnostic.warning(
                    "Check could not be made",
                    source.address() + " could not be read: " + message(outcome),
                    source.range()));
        }
        return source.inCheck();
    }

    public List<Diagnostic> warnings() {
        return warnings.toList();
    }

    public Optional<ApiError> error() {
        List<Diagnostic> mistakes = problems.toList();
        if (batches.isEmpty()) {
            return mistakes.isEmpty() ? Optional.empty() : Optional.of(invalid(mistakes));
        }
        String count = batches.size() == 1 ? "" : batches.size() + " instances failed. ";
        return Optional.of(
                new ApiError(count + batches.firstEntry().getValue() + stop, "step_failed", toProblems(mistakes)));
    }

    public static ApiError invalid(List<Diagnostic> mistakes) {
        return new ApiError("The configuration cannot be evaluated.", "invalid_configuration", toProblems(mistakes));
    }

    public static List<Problem> toProblems(List<Diagnostic> diagnostics) {
        return diagnostics.stream().map(Failures::toProblem).toList();
    }

    private static Problem toProblem(Diagnostic diagnostic) {
        Problem problem = Problem.unplaced(diagnostic.severity(), diagnostic.summary(), diagnostic.detail());
        SourceRange at = diagnostic.range();
        return at == null
                ? problem
                : problem.at(
                        at.file(),
                        at.line(),
                        at.column(),
                        at.end().line(),
                        at.end().column());
    }

    public static String message(StepResult outcome) {
        ApiError error = outcome.error();
        return error == null ? "A step was " + outcome.status().wireName() + "." : error.message();
    }
}
