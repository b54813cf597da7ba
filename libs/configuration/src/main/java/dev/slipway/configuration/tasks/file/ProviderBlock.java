package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.tasks.TaskProvider;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Identifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@code terraform_provider} block, before its templates are filled in. */
record ProviderBlock(
        String name,
        @Nullable String alias,
        boolean autoCommit,
        List<Node.Entry> arguments,
        Map<String, Node.Text> environment,
        List<Template> templates,
        SourceRange range) {
    private static final String KEY = "terraform_provider";

    static List<ProviderBlock> readAll(Section root) {
        Map<String, ProviderBlock> providers = new LinkedHashMap<>();
        for (Section.Labelled block : root.labelled(KEY, "aws")) {
            ProviderBlock provider = read(block.label(), root.open(KEY, List.of(block)));
            ProviderBlock first = providers.putIfAbsent(provider.reference(), provider);
            if (first != null) {
                root.problems()
                        .error(
                                "Duplicate provider",
                                "\"" + provider.reference() + "\" is also configured at " + first.range()
                                        + ". Give one of them an alias of its own.",
                                block.range());
            }
        }
        return List.copyOf(providers.values());
    }

    private static ProviderBlock read(String name, Section block) {
        Problems problems = block.problems();
        checkName(name, "a provider", block.range(), problems);
        String alias = block.filled("alias").orElse(null);
        boolean autoCommit = block.flag("auto_commit").orElse(false);
        Map<String, Node.Text> environment = new TreeMap<>();
        for (Node.Entry entry : block.members("task_env")) {
            if (entry.key().isEmpty() || entry.key().contains("=")) {
                problems.error("Invalid name", "This cannot be the name of an environment variable.", entry.range());
            }
            block.types().text(entry.key(), entry.value()).ifPresent(text -> environment.put(entry.key(), text));
        }
        List<Node.Entry> arguments = block.rest();
        arguments.forEach(entry -> checkName(entry.key(), "an argument", entry.range(), problems));
        List<Template> templates = new ArrayList<>();
        Function<Node.Text, String> check = text -> {
            problems.attempt(() -> Template.parse(text)).ifPresent(templates::add);
            return "";
        };
        new FreeValues(check).object(arguments);
        environment.values().forEach(new FreeValues(check)::value);
        return new ProviderBlock(name, alias, autoCommit, arguments, environment, templates, block.range());
    }

    static void checkName(String name, String owner, SourceRange range, Problems problems) {
        if (!Identifiers.isValid(name)) {
            problems.error("Invalid name", "\"" + name + "\" cannot be the name of " + owner + ".", range);
        }
    }

    String reference() {
        return alias == null ? name : name + "." + alias;
    }

    TaskProvider fill(Filling filling) {
        Map<String, JsonNode> values = new FreeValues(filling::fill).object(arguments);
        Set<String> blocks = new TreeSet<>();
        for (Node.Entry entry : arguments) {
            if (isNestedBlock(entry.value())) {
                blocks.add(entry.key());
            }
        }
        values.replaceAll(
                (key, value) -> blocks.contains(key) && value.isArray() && value.size() == 1 ? value.get(0) : value);
        Map<String, String> variables = new TreeMap<>();
        environment.forEach((variable, text) -> variables.put(variable, filling.fill(text)));
        return new TaskProvider(name, alias, values, blocks, variables);
    }

    /**
     * HCL 1 and JSON do not tell a map from a block. As in Consul-Terraform-Sync an object is a block, alone or as a list of
     * one, and a longer list is a value. So is an object with a key that no argument could have.
     */
    private static boolean isNestedBlock(Node node) {
        Node only = node instanceof Node.Items list && list.items().size() == 1
                ? list.items().getFirst()
                : node;
        return only instanceof Node.Body body
                && body.entries().stream().allMatch(entry -> Identifiers.isValid(entry.key()));
    }

    @Override
    public String toString() {
        return reference();
    }
}
