package dev.slipway.configuration.variables;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.decoding.Constants;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Gathers variables in Terraform's order of precedence: the environment, the directory's variable files, and then the
 * options in the order in which they are added.
 */
public final class CommandLineVariables {
    private static final String ENVIRONMENT_PREFIX = "TF_VAR_";

    private final Configuration configuration;
    private final Problems problems = new Problems();
    private final VariableFiles files;

    // Text is parsed last, because a value that something overrides is allowed to be malformed.
    private final Map<String, Supplier<Value>> sources = new TreeMap<>();

    /**
     * What was gathered.
     *
     * @param values unconverted and unmarked, to be sent as JSON
     * @param missing the required variables that have no value yet
     */
    public record Result(Map<String, Value> values, List<Variable> missing, List<Diagnostic> diagnostics) {
        @Override
        public String toString() {
            return "Result" + values.keySet();
        }
    }

    public CommandLineVariables(Configuration configuration, Workspace workspace, Map<String, String> environment) {
        this.configuration = configuration;
        this.files = new VariableFiles(configuration, problems);
        for (Variable variable : configuration.variables().values()) {
            String name = ENVIRONMENT_PREFIX + variable.name();
            String text = environment.get(name);
            if (text != null) {
                sources.put(variable.name(), () -> read(variable, text, name));
            }
        }
        // The rehearsal reads these files again, and counts their older forms with the configuration's.
        Problems automatic = new Problems();
        addAll(new VariableFiles(configuration, automatic).automatic(workspace.tree()));
        automatic.toList().stream().filter(found -> !OlderForm.is(found)).forEach(problems::add);
    }

    /** Adds the {@code NAME=VALUE} of a {@code -var} option. */
    public void addOption(String option) {
        int equals = option.indexOf('=');
        if (equals <= 0) {
            // The option is not quoted back, since it may be a secret that lost its name.
            problems.error("Invalid -var option", "Give a name and a value, as in -var NAME=VALUE.", null);
        } else {
            addText(option.substring(0, equals), option.substring(equals + 1));
        }
    }

    /** Adds text that is read like the value of a {@code -var} option, such as the answer to a prompt. */
    public void addText(String name, String text) {
        Variable variable = configuration.variables().get(name);
        if (variable != null) {
            sources.put(name, () -> read(variable, text, "-var " + name));
        } else if (configuration.isComplete()) {
            problems.add(Undeclared.variable(Severity.ERROR, name, configuration, null));
        }
    }

    /** Adds the file of a {@code -var-file} option. A name that ends in {@code .json} means JSON. */
    public void addFile(String name, byte[] content) {
        addAll(files.parse(name, content));
    }

    public Result result() {
        Problems all = new Problems();
        all.addAll(problems.toList());
        Map<String, Value> values = new TreeMap<>();
        sources.forEach((name, source) -> all.attempt(source).ifPresent(value -> values.put(name, value)));
        List<Variable> missing = configuration.variables().values().stream()
                .filter(variable -> variable.isRequired() && !sources.containsKey(variable.name()))
                .toList();
        return new Result(Collections.unmodifiableMap(values), missing, OlderForm.summarize(all.toList()));
    }

    private void addAll(Map<String, Assignment> assignments) {
        // An unknown stands for a value whose mistake has been reported.
        assignments.forEach((name, assignment) -> sources.put(name, () -> {
            if (!assignment.value().isKnown()) {
                throw new DiagnosticException(List.of());
            }
            return assignment.value();
        }));
    }

    private Value read(Variable variable, String text, String origin) {
        if (variable.literal()) {
            return Value.of(text);
        }
        try {
            return Constants.evaluate(Parser.parseExpression(origin, text).orThrow());
        } catch (DiagnosticException e) {
            String cause =
                    variable.sensitive() ? "" : " " + e.diagnostics().getFirst().detail();
            throw DiagnosticException.error(
                    "Invalid value for variable",
                    variable + " has the type " + variable.type() + ", so " + origin
                            + " must be written as in a .tfvars file, such as [\"a\", \"b\"] or {key = \"value\"}."
                            + cause,
                    variable.range());
        }
    }
}
