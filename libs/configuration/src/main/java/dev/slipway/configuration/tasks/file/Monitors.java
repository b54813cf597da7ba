package dev.slipway.configuration.tasks.file;

import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TaskSpec.CatalogServices;
import dev.slipway.contracts.tasks.TaskSpec.Condition;
import dev.slipway.contracts.tasks.TaskSpec.ConsulKv;
import dev.slipway.contracts.tasks.TaskSpec.ModuleInput;
import dev.slipway.contracts.tasks.TaskSpec.Services;
import dev.slipway.contracts.tasks.TaskSpec.Webhook;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code condition} and {@code module_input} blocks of one task. */
final class Monitors {
    private static final List<String> CONDITIONS =
            List.of("services", "catalog-services", "consul-kv", "schedule", "webhook");
    private static final List<String> INPUTS = List.of("services", "consul-kv");

    private final Section task;
    private final Deprecations deprecations;

    /** By their paths in a task's JSON. */
    private final Map<String, Section> blocks = new HashMap<>();

    private final boolean conditionUnknown;
    private Node.@Nullable Text secret;

    Monitors(Section task, Deprecations deprecations) {
        this.task = task;
        this.deprecations = deprecations;
        List<Section.Labelled> conditions = task.labelled("condition", "services").stream()
                .filter(block -> !block.label().equals("no-condition"))
                .toList();
        conditionUnknown = conditions.stream().anyMatch(block -> !CONDITIONS.contains(block.label()));
        conditions.stream()
                .skip(1)
                .forEach(extra ->
                        task.problems().error("Repeated block", "A task can have only one condition.", extra.range()));
        open("condition", conditions.stream().limit(1).toList(), CONDITIONS);
        open("module_input", task.labelledOrDefault("module_input", "services"), INPUTS);
        open("module_input", task.labelled("source_input", "services"), INPUTS);
        deprecations.report(task, "source_input", "Rename it to module_input.");
    }

    private void open(String key, List<Section.Labelled> labelled, List<String> kinds) {
        for (Section.Labelled block : labelled) {
            String path = key + "." + block.label().replace('-', '_');
            if (!kinds.contains(block.label())) {
                task.problems().add(Labels.unknown(key, block, kinds));
            } else if (blocks.containsKey(path)) {
                task.problems()
                        .error(
                                "Repeated block",
                                "A task can have only one " + key + " \"" + block.label() + "\".",
                                block.range());
            } else {
                blocks.put(path, task.open(key, List.of(block)));
            }
        }
    }

    Optional<Section> block(String path) {
        return Optional.ofNullable(blocks.get(path));
    }

    /** Even one that is not valid. */
    boolean hasCondition() {
        return conditionUnknown || blocks.keySet().stream().anyMatch(path -> path.startsWith("condition."));
    }

    /** A webhook's secret as it is written, once the condition has been read. */
    Optional<Node.Text> secret() {
        return Optional.ofNullable(secret);
    }

    Condition condition() {
        return new Condition(
                read("condition.services", block -> services(block, used(block))),
                read("condition.catalog_services", this::catalog),
                read("condition.consul_kv", block -> keys(block, used(block))),
                read(
                        "condition.schedule",
                        block -> new TaskSpec.Schedule(block.text("cron").orElse(""))),
                read("condition.webhook", this::webhook));
    }

    @Nullable
    ModuleInput input() {
        Services services = read("module_input.services", block -> services(block, null));
        ConsulKv keys = read("module_input.consul_kv", block -> keys(block, null));
        return services == null && keys == null ? null : new ModuleInput(services, keys);
    }

    private <T> @Nullable T read(String path, Function<Section, T> reader) {
        return block(path).map(reader).orElse(null);
    }

    private static Services services(Section block, @Nullable Boolean used) {
        return new Services(
                block.list("names").orElse(null),
                block.text("regexp").orElse(null),
                block.text("datacenter").orElse(null),
                block.text("namespace").orElse(null),
                block.text("filter").orElse(null),
                block.map("cts_user_defined_meta").orElse(null),
                used);
    }

    private CatalogServices catalog(Section block) {
        Optional<String> regexp = block.text("regexp");
        if (regexp.isEmpty() && !block.isSpoiled("regexp")) {
            block.error("regexp", "Missing option", "This condition needs a regexp. For every service, write \".*\".");
        }
        return new CatalogServices(
                regexp.orElse(""),
                block.text("datacenter").orElse(null),
                block.text("namespace").orElse(null),
                block.map("node_meta").orElse(null),
                used(block));
    }

    private static ConsulKv keys(Section block, @Nullable Boolean used) {
        return new ConsulKv(
                block.text("path").orElse(""),
                block.flag("recurse").orElse(null),
                block.text("datacenter").orElse(null),
                block.text("namespace").orElse(null),
                used);
    }

    private Webhook webhook(Section block) {
        secret = block.last("secret", block.types()::text).orElse(null);
        return new Webhook(
                secret == null ? null : secret.text(),
                block.flag("use_as_module_input").orElse(null));
    }

    private @Nullable Boolean used(Section block) {
        return deprecations
                .either(block, "use_as_module_input", "source_includes_var", block::flag)
                .orElse(null);
    }
}
