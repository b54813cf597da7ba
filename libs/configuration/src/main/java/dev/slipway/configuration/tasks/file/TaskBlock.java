package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.tasks.GoDuration;
import dev.slipway.configuration.tasks.Schedule;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.ListedService;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TaskSpec.Condition;
import dev.slipway.contracts.tasks.TaskSpec.ModuleInput;
import dev.slipway.contracts.tasks.TaskSpec.Services;
import dev.slipway.contracts.tasks.TaskSpec.Webhook;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One {@code task} block. Reading it reports the mistakes that it has by itself. */
final class TaskBlock {
    private final Section block;
    private final Monitors monitors;
    private final TaskVariables variables;
    private final Section bufferPeriod;
    private final List<ListedService> listed;
    private final @Nullable String workingDirectory;
    private final TaskSpec spec;
    private final List<Template> templates;

    TaskBlock(Section block, ServiceBlocks services, Deprecations deprecations, Surroundings surroundings) {
        this.block = block;
        monitors = new Monitors(block, deprecations);
        variables = new TaskVariables(block, surroundings);
        bufferPeriod = block.block("buffer_period");
        listed = block.list("services").orElse(List.of()).stream()
                .map(services::find)
                .toList();
        deprecations.report(
                block,
                "services",
                "Put the names in a " + (monitors.hasCondition() ? "module_input" : "condition")
                        + " \"services\" block.");
        workingDirectory = block.filled("working_dir").orElse(null);
        Enterprise.refuseInTask(block);
        spec = read(deprecations);
        templates = monitors.secret().flatMap(text -> block.problems().attempt(() -> Template.parse(text))).stream()
                .toList();
        TaskRules.check(spec).stream()
                .collect(Collectors.groupingBy(
                        TaskRules.Mistake::field,
                        LinkedHashMap::new,
                        Collectors.mapping(TaskRules.Mistake::message, Collectors.joining(" "))))
                .forEach(this::report);
        variables.warnOfPlainStrings(spec);
        if (spec.condition().schedule() != null) {
            checkSchedule(spec.condition().schedule().cron());
        }
    }

    /** As it is written, with what it leaves out absent. */
    static BufferPeriod bufferPeriod(Section block) {
        boolean enabled = block.flag("enabled").orElse(true);
        return new BufferPeriod(
                block.flag("enabled").orElse(null), length(block, "min", enabled), length(block, "max", enabled));
    }

    private static @Nullable String length(Section block, String key, boolean enabled) {
        Optional<Duration> length = block.duration(key);
        if (enabled && length.filter(Duration::isNegative).isPresent()) {
            block.error(key, "Invalid value for \"" + key + "\"", "A buffer period cannot be negative.");
        }
        return length.filter(value -> !value.isNegative())
                .map(GoDuration::format)
                .orElse(null);
    }

    Section block() {
        return block;
    }

    /** With its secret as it is written. */
    TaskSpec written() {
        return spec;
    }

    List<ListedService> listed() {
        return listed;
    }

    @Nullable
    String workingDirectory() {
        return workingDirectory;
    }

    List<Template> templates() {
        return templates;
    }

    TaskSpec fill(Filling filling) {
        Webhook webhook = spec.condition().webhook();
        if (webhook == null) {
            return spec;
        }
        Webhook filled = new Webhook(filling.fillSecret(monitors.secret().orElseThrow()), webhook.useAsModuleInput());
        return new TaskSpec(
                spec.name(),
                spec.description(),
                spec.enabled(),
                spec.module(),
                spec.version(),
                spec.providers(),
                spec.variables(),
                spec.bufferPeriod(),
                new Condition(null, null, null, null, filled),
                spec.moduleInput(),
                spec.batchSize(),
                spec.maxFailures());
    }

    private TaskSpec read(Deprecations deprecations) {
        Condition condition = monitors.condition();
        ModuleInput input = monitors.input();
        if (!listed.isEmpty()) {
            List<String> names =
                    listed.stream().map(ListedService::name).distinct().toList();
            Services services = new Services(names, null, null, null, null, null, null);
            if (condition.services() != null || (input != null && input.services() != null)) {
                block.error(
                        "services",
                        "Services chosen twice",
                        "The services list and a \"services\" block are both for the same variable. Move the names into"
                                + " the block, or make two tasks.");
            } else if (monitors.hasCondition()) {
                input = new ModuleInput(services, input == null ? null : input.consulKv());
            } else {
                condition = new Condition(services, null, null, null, null);
            }
        }
        return new TaskSpec(
                block.text("name").orElse(""),
                block.text("description").orElse(null),
                block.flag("enabled").orElse(null),
                deprecations.either(block, "module", "source", block::filled).orElse(""),
                block.text("version").orElse(null),
                block.list("providers").orElse(null),
                variables.texts(),
                bufferPeriod.isPresent() ? bufferPeriod(bufferPeriod) : null,
                condition,
                input,
                block.text("batch_size").orElse(null),
                block.text("max_failures").orElse(null));
    }

    /** Finds the place of a field of the task's JSON, and keeps quiet where another message has told the cause. */
    private void report(String field, String message) {
        List<String> path = List.of(field.split("\\.", 3));
        String summary = "Invalid " + field;
        if (path.getFirst().equals("variables")) {
            SourceRange place =
                    variables.place(field.substring("variables.".length())).orElse(block.range());
            block.problems().error("Invalid variable", message, place);
        } else if (path.size() == 1) {
            boolean explained = block.isSpoiled(field)
                    || (field.equals("module") && block.isSpoiled("source"))
                    || (field.equals("condition") && (monitors.hasCondition() || !listed.isEmpty()));
            if (!explained) {
                block.error(field.equals("module") && !block.has(field) ? "source" : field, summary, message);
            }
        } else {
            String key = path.getLast();
            Optional<Section> monitor = monitors.block(path.get(0) + "." + path.get(1));
            if (monitor.isEmpty()) {
                block.error("services", "Invalid services", message);
            } else if (!monitor.get().isSpoiled(key)
                    && !(key.equals("names") && monitor.get().isSpoiled("regexp"))) {
                monitor.get().error(key, summary, message);
            }
        }
    }

    private void checkSchedule(String cron) {
        if (bufferPeriod.isPresent()) {
            block.warn("buffer_period", "Block not used", "A scheduled task runs at its times, with no buffer period.");
        }
        try {
            if (Schedule.parse(cron)
                    .next(ZonedDateTime.now(ZoneId.systemDefault()))
                    .isEmpty()) {
                monitors.block("condition.schedule")
                        .orElseThrow()
                        .warn("cron", "Schedule never due", "This time has passed, or never comes.");
            }
        } catch (IllegalArgumentException e) {
            // The rules have reported it.
        }
    }
}
