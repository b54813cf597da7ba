package dev.slipway.configuration.tasks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.slipway.contracts.tasks.TaskProvider;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.hcl.syntax.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A provider as a task's root module configures it. Its block has no alias, so the module inherits it.
 *
 * @param variable holds its arguments, which so stay out of the configuration
 */
public record RootProvider(TaskProvider settings, String variable) {
    /** The task's providers, in the order of their names. */
    public static List<RootProvider> of(TaskSource task, TaskSetup setup) {
        Set<String> taken = new HashSet<>(RootModule.ownVariables(task));
        InputVariable.of(task).forEach(input -> taken.add(input.variable()));
        List<RootProvider> providers = new ArrayList<>();
        for (String reference : new TreeSet<>(requireNonNullElse(task.spec().providers(), List.<String>of()))) {
            TaskProvider settings = find(reference, setup.providers());
            String variable = settings.name();
            while (!taken.add(variable)) {
                variable += "_provider";
            }
            providers.add(new RootProvider(settings, variable));
        }
        return providers;
    }

    /** The value of its variable. */
    public JsonNode value() {
        return JsonNodeFactory.instance.objectNode().setAll(settings.arguments());
    }

    String block() {
        StringBuilder out = new StringBuilder("provider " + Literals.quote(settings.name()) + " {\n");
        new TreeMap<>(settings.arguments()).forEach((name, value) -> {
            String reference = member(member("var", variable), name);
            if (!settings.blocks().contains(name)) {
                out.append("  " + Literals.name(name) + " = " + reference + "\n");
            } else if (value.isArray()) {
                for (int i = 0; i < value.size(); i++) {
                    nested(name, value.get(i), reference + "[" + i + "]", out);
                }
            } else {
                nested(name, value, reference, out);
            }
        });
        return out.append("}\n").toString();
    }

    private static void nested(String type, JsonNode arguments, String reference, StringBuilder out) {
        out.append("  " + Literals.name(type) + " {\n");
        arguments
                .propertyStream()
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(name -> out.append("    " + Literals.name(name) + " = " + member(reference, name) + "\n"));
        out.append("  }\n");
    }

    static String member(String reference, String name) {
        return reference + (Identifiers.isValid(name) ? "." + name : "[" + Literals.quote(name) + "]");
    }

    /** A bare name falls back on a block with an alias, and a provider with no block has no arguments. */
    private static TaskProvider find(String reference, List<TaskProvider> all) {
        return all.stream()
                .filter(provider -> provider.reference().equals(reference))
                .findFirst()
                .or(() -> all.stream()
                        .filter(provider -> provider.name().equals(reference))
                        .findFirst())
                .orElseGet(() -> new TaskProvider(reference.split("\\.", 2)[0], null, Map.of(), Set.of(), Map.of()));
    }
}
