package dev.slipway.configuration.variables;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.decoding.Constants;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.TextFiles;
import dev.slipway.configuration.legacy.OlderFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.json.JsonSyntax;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads {@code .tfvars} and {@code .tfvars.json} files. A value whose mistake has been reported is unknown. */
public final class VariableFiles {
    private static final List<String> DEFAULT_NAMES = List.of("terraform.tfvars", "terraform.tfvars.json");

    private final Configuration configuration;
    private final Problems problems;

    public VariableFiles(Configuration configuration, Problems problems) {
        this.configuration = configuration;
        this.problems = problems;
    }

    /** What the files that need no option set, each overriding those before it. */
    public Map<String, Assignment> automatic(FileTree tree) {
        List<FileTree.Entry> entries = TextFiles.in(tree, "");
        Map<String, Assignment> assignments = new HashMap<>();
        Stream.concat(
                        entries.stream().filter(entry -> DEFAULT_NAMES.contains(entry.path())),
                        entries.stream()
                                .filter(entry -> entry.path().endsWith(".auto.tfvars")
                                        || entry.path().endsWith(".auto.tfvars.json")))
                .forEach(entry -> assignments.putAll(parse(
                        entry.path(),
                        () -> TextFiles.read(tree, entry, configuration.limits().fileBytes()))));
        return assignments;
    }

    Map<String, Assignment> parse(String name, byte[] content) {
        return parse(
                name,
                () -> TextFiles.decode(name, content, configuration.limits().fileBytes()));
    }

    private Map<String, Assignment> parse(String name, Supplier<String> source) {
        Map<String, Assignment> assignments = new HashMap<>();
        problems.attempt(source)
                .ifPresentOrElse(text -> read(name, text, assignments), () -> excuse(variable -> true, assignments));
        return assignments;
    }

    private void read(String name, String text, Map<String, Assignment> assignments) {
        int depth = configuration.limits().nestingDepth();
        ParseResult result = name.endsWith(".json")
                ? JsonSyntax.parseFile(name, text, Shapes.VARIABLE_FILE, depth)
                : new OlderFiles(problems).parse(name, text, depth, Shapes.VARIABLE_FILE);
        problems.addAll(result.diagnostics());
        for (Block block : result.body().blocks()) {
            problems.error(
                    "Block in a variable file",
                    block.type().equals("variable")
                            ? "Declare variables in a .tf file. This file only sets them, as in name = \"value\"."
                            : "A variable file holds only name = value. Is an equals sign missing?",
                    block.typeRange());
        }
        for (Attribute attribute : result.body().attributes()) {
            Value value = problems.attempt(() -> Constants.evaluate(attribute.expression()))
                    .orElseGet(Value::unknown);
            assign(attribute.name(), new Assignment(value, attribute.range()), assignments);
        }
        if (result.hasErrors() || !result.body().blocks().isEmpty()) {
            excuse(text::contains, assignments);
        }
    }

    private void assign(String name, Assignment assignment, Map<String, Assignment> assignments) {
        if (configuration.variables().containsKey(name)) {
            assignments.put(name, assignment);
        } else if (configuration.isComplete()) {
            problems.add(Undeclared.variable(Severity.WARNING, name, configuration, assignment.range()));
        }
    }

    /** Keeps the variables that a broken file may have set from being reported as missing too. */
    private void excuse(Predicate<String> mayBeSet, Map<String, Assignment> assignments) {
        configuration.variables().keySet().stream()
                .filter(mayBeSet)
                .forEach(name -> assignments.putIfAbsent(name, new Assignment(Value.unknown(), null)));
    }
}
