package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a configuration that needs a plugin to Terraform's standard of validity. It is often a shared module
 * whose defaults were never meant to be used together.
 */
record AnyVariables(Configuration configuration, Workspace workspace, Phase phase) {
    /** The same diagnostics, in which an error is a warning if other values of the variables could avoid it. */
    List<Diagnostic> excuse(List<Diagnostic> found, Variables variables) {
        Map<String, Value> unknown = new HashMap<>();
        configuration.variables().forEach((name, variable) -> unknown.put(name, variable.anyValue()));
        Progress progress = new Progress(configuration, workspace, phase, Progress.Purpose.ANY_VARIABLES);
        Set<String> ofDefaults = configuration.variables().keySet().stream()
                .filter(variables::isUnset)
                .map(Variables::summaryFor)
                .collect(Collectors.toSet());
        Set<Mistake> certain = Stream.concat(
                        new Rehearsal(new Evaluation(progress, unknown)).rehearseAll().stream(),
                        variables.diagnostics().stream().filter(fault -> !ofDefaults.contains(fault.summary())))
                .map(Mistake::new)
                .collect(Collectors.toSet());
        return found.stream()
                .map(fault -> !fault.isError() || certain.contains(new Mistake(fault))
                        ? fault
                        : Diagnostic.warning(
                                fault.summary(),
                                fault.detail() + " Other values of the variables may avoid this.",
                                fault.range()))
                .toList();
    }

    private record Mistake(String summary, @Nullable SourceRange range) {
        Mistake(Diagnostic diagnostic) {
            this(diagnostic.summary(), diagnostic.range());
        }
    }
}
