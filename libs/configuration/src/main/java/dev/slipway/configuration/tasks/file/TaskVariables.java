package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.decoding.Constants;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.configuration.tasks.TaskValues;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.json.JsonSyntax;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A task's {@code variables} with its {@code variable_files} laid over them, and where each was set. */
final class TaskVariables {
    private final Problems problems;
    private final Map<String, String> texts = new TreeMap<>();
    private final Map<String, SourceRange> places = new HashMap<>();

    TaskVariables(Section task, Surroundings surroundings) {
        problems = task.problems();
        for (Node.Entry entry : task.members("variables")) {
            if (entry.value() instanceof Node.Items || entry.value() instanceof Node.Body) {
                problems.error(
                        "Invalid value for \"" + entry.key() + "\"",
                        "Write a list or a map inside a string, as in \"[1, 2]\", or set it in one of the variable_files.",
                        entry.value().range());
            } else {
                task.types()
                        .text(entry.key(), entry.value())
                        .ifPresent(text -> set(entry.key(), text.text(), entry.range()));
            }
        }
        for (String file : task.list("variable_files").orElse(List.of())) {
            problems.run(() -> read(file, surroundings.text(file, task.at("variable_files"))));
        }
    }

    @Nullable
    Map<String, String> texts() {
        return texts.isEmpty() ? null : texts;
    }

    Optional<SourceRange> place(String name) {
        return Optional.ofNullable(places.get(name));
    }

    /** A list with a slip in it would otherwise reach the module as a string, with no word of why. */
    void warnOfPlainStrings(TaskSpec task) {
        TaskValues.of(task).forEach((name, value) -> {
            String text = texts.getOrDefault(name, "");
            if (text.equals(value.textValue()) && text.matches("(?s)\\s*[\\[{\"].*")) {
                problems.add(Diagnostic.warning(
                        "Variable taken as text",
                        "\"" + name + "\" is not a valid HCL value, so the module gets it as a string, just as it is.",
                        places.get(name)));
            }
        });
    }

    /** Unlike the configuration, such a file is in today's HCL. */
    private void read(String file, String text) {
        ParseResult result = file.endsWith(".json")
                ? JsonSyntax.parseFile(file, text, Shapes.VARIABLE_FILE, Limits.DEFAULT.nestingDepth())
                : Parser.parseFile(file, text);
        problems.addAll(result.diagnostics());
        result.body()
                .blocks()
                .forEach(block -> problems.error(
                        "Block in a variable file",
                        "A variable file holds only name = value. Is an equals sign missing?",
                        block.typeRange()));
        for (Attribute attribute : result.body().attributes()) {
            problems.attempt(() -> Constants.evaluate(attribute.expression()))
                    .filter(value -> !result.hasErrors())
                    .ifPresent(value -> set(attribute.name(), TaskValues.text(value), attribute.range()));
        }
    }

    private void set(String name, String text, SourceRange place) {
        texts.put(name, text);
        places.put(name, place);
    }
}
