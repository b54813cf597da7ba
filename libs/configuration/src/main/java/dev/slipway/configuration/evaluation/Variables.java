package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Validation;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.graph.Graph;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.variables.Assignment;
import dev.slipway.configuration.variables.Undeclared;
import dev.slipway.configuration.variables.VariableFiles;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The value of every input variable: converted, marked and validated. One that is missing or wrong is unknown. */
public final class Variables {
    private final Map<String, Value> values;
    private final Set<String> assigned;
    private final List<Diagnostic> diagnostics;

    /** What becomes of a required variable that has no value. */
    public enum Missing {
        /** It is an error, as in a run. */
        REFUSED,
        /** It is unknown, as in {@code validate}. */
        UNKNOWN
    }

    private Variables(Map<String, Value> values, Set<String> assigned, List<Diagnostic> diagnostics) {
        this.assigned = assigned;
        this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
        this.diagnostics = diagnostics;
    }

    /**
     * Takes each variable from {@code given}, or else from the workspace's variable files, or else from its default.
     *
     * @param planTime what {@code plantimestamp()} gives in a validation
     */
    public static Variables resolve(
            Configuration configuration,
            Workspace workspace,
            Map<String, Value> given,
            Missing missing,
            Instant planTime) {
        Problems problems = new Problems();
        Map<String, Assignment> assignments = assignments(configuration, workspace, given, problems);
        Map<String, Value> values = new LinkedHashMap<>();
        for (Variable variable : configuration.variables().values()) {
            Assignment assignment = assignments.get(variable.name());
            Value value = problems.attempt(() -> assignment == null
                            ? fallback(variable, missing)
                            : assigned(variable, assignment, configuration.limits(), problems))
                    .orElseGet(() -> Value.unknown(variable.type()));
            values.put(variable.name(), value.markSensitiveIf(variable.sensitive()));
        }
        Progress progress =
                new Progress(configuration, workspace, new Phase.Planning(planTime), Progress.Purpose.REHEARSAL);
        validate(new Evaluation(progress, values), problems);
        values.replaceAll((name, value) -> progress.root.value(new VariableAddress(ModulePath.ROOT, name)));
        return new Variables(values, assignments.keySet(), problems.toList());
    }

    /** Whether the variable has no value but its default, or none at all. */
    boolean isUnset(String name) {
        return !assigned.contains(name);
    }

    public Map<String, Value> values() {
        return values;
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** These variables, or a {@link DiagnosticException} if they had errors. */
    public Variables orThrow() {
        if (Diagnostic.hasErrors(diagnostics)) {
            throw new DiagnosticException(diagnostics);
        }
        return this;
    }

    /** Resources and modules are unknown here. The walk of the graph tests what depends on them. */
    private static void validate(Evaluation evaluation, Problems problems) {
        Graph graph = evaluation.progress.configuration.graph();
        List<Node> inRoot = graph.order().stream()
                .filter(node -> node.address().module().isRoot())
                .toList();
        Set<Address> needed = graph.closure(inRoot.stream()
                .filter(Validation.class::isInstance)
                .map(Node::address)
                .toList());
        inRoot.stream()
                .filter(node ->
                        (node instanceof Local || node instanceof Validation) && needed.contains(node.address()))
                .forEach(node -> problems.run(() -> evaluation.evaluate(node)));
    }

    private static Map<String, Assignment> assignments(
            Configuration configuration, Workspace workspace, Map<String, Value> given, Problems problems) {
        Map<String, Assignment> assignments =
                new HashMap<>(new VariableFiles(configuration, problems).automatic(workspace.tree()));
        new TreeMap<>(given).forEach((name, value) -> {
            Assignment fromFile = assignments.get(name);
            if (!configuration.variables().containsKey(name)) {
                problems.add(Undeclared.variable(Severity.ERROR, name, configuration, null));
            } else if (fromFile == null || !fromFile.value().equals(value)) {
                // The CLI sends the files' values too; where they agree, the file has a line to point at.
                assignments.put(name, new Assignment(value, null));
            }
        });
        return assignments;
    }

    private static Value fallback(Variable variable, Missing missing) {
        if (variable.defaultValue() != null) {
            return variable.defaultValue();
        }
        if (missing == Missing.UNKNOWN) {
            return Value.unknown(variable.type());
        }
        throw DiagnosticException.error(
                "No value for required variable",
                "The variable \"" + variable.name() + "\" has no default. Set it with -var, a .tfvars file, TF_VAR_"
                        + variable.name() + ", or the request's \"variables\".",
                variable.range());
    }

    private static Value assigned(Variable variable, Assignment assignment, Limits limits, Problems problems) {
        SourceRange range = Objects.requireNonNullElse(assignment.range(), variable.range());
        variable.deprecation(range).ifPresent(problems::add);
        return convert(variable, assignment.value(), range, limits, misfit -> Optional.empty());
    }

    /** @param olderForm what else to make of a value that does not fit the type */
    static Value convert(
            Variable variable,
            Value value,
            SourceRange range,
            Limits limits,
            Function<Value, Optional<Value>> olderForm) {
        if (value.nestedSize() > limits.elements()) {
            throw invalid(
                    variable, "has " + value.nestedSize() + " elements, past the limit of " + limits.elements(), range);
        }
        if (value.depth() > limits.nestingDepth()) {
            throw invalid(
                    variable,
                    "has a nesting depth of " + value.depth() + ", past the limit of " + limits.nestingDepth(),
                    range);
        }
        if (value.isNull() && !variable.nullable()) {
            if (variable.isRequired()) {
                throw invalid(variable, "must not be null", range);
            }
            return fallback(variable, Missing.REFUSED);
        }
        try {
            return Conversions.convert(value.markSensitiveIf(variable.sensitive()), variable.type());
        } catch (ConversionException e) {
            return olderForm
                    .apply(value)
                    .orElseThrow(() -> invalid(
                            variable, "does not fit the type " + variable.type() + ": " + e.getMessage(), range));
        }
    }

    static String summaryFor(String name) {
        return "Invalid value for variable \"" + name + "\"";
    }

    private static DiagnosticException invalid(Variable variable, String fault, SourceRange range) {
        return DiagnosticException.error(
                summaryFor(variable.name()), "The value of " + variable + " " + fault + ".", range);
    }
}
