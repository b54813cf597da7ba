package dev.slipway.configuration.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TaskSpec.Condition;
import dev.slipway.contracts.tasks.TaskSpec.ConsulKv;
import dev.slipway.contracts.tasks.TaskSpec.ModuleInput;
import dev.slipway.contracts.tasks.TaskSpec.Services;
import dev.slipway.hcl.function.GoPatterns;
import dev.slipway.hcl.syntax.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What makes a task valid, whether it comes from a file or from the API. */
public final class TaskRules {
    private static final Set<String> MODULE_ARGUMENTS =
            Set.of("source", "version", "providers", "count", "for_each", "depends_on", "lifecycle", "locals");

    private final List<Mistake> mistakes = new ArrayList<>();

    /**
     * One broken rule.
     *
     * @param field its path in the task's JSON, as in {@code condition.services.regexp}
     * @param message whole sentences
     */
    public record Mistake(String field, String message) {}

    private TaskRules() {}

    /** Every mistake of a task, and of what it inherits. */
    public static List<Mistake> check(TaskSource task, TaskSetup setup) {
        TaskRules rules = new TaskRules();
        rules.task(task.spec());
        rules.bufferPeriod(setup.bufferPeriod());
        if (setup.driver().terraform() != null) {
            rules.refuseRollout("batch_size", task.spec().batchSize());
            rules.refuseRollout("max_failures", task.spec().maxFailures());
        }
        if (task.listed().stream().anyMatch(service -> service.name().isEmpty())) {
            rules.add("services", "A service's name cannot be empty.");
        }
        return rules.mistakes.stream().distinct().toList();
    }

    /** Every mistake that a task has by itself. */
    public static List<Mistake> check(TaskSpec task) {
        TaskRules rules = new TaskRules();
        rules.task(task);
        return List.copyOf(rules.mistakes);
    }

    /** A valid task with its defaults, and with the whole of its buffer period. A second completion changes nothing. */
    public static TaskSpec complete(TaskSpec task, TaskSetup setup) {
        return TaskDefaults.complete(task, setup.bufferPeriod());
    }

    private void task(TaskSpec task) {
        if (task.name().isEmpty()) {
            add("name", "A task needs a name.");
        } else {
            identifier("name", "a task", task.name());
        }
        if (task.module().isBlank()) {
            add("module", "A task needs a module.");
        } else if (task.module().chars().anyMatch(Character::isISOControl)) {
            add("module", "A module's address cannot have a line break or another control character.");
        }
        providers(requireNonNullElse(task.providers(), List.of()));
        variables(task);
        if (task.bufferPeriod() != null) {
            bufferPeriod(task.bufferPeriod());
        }
        Rollout.checkBatchSize("batch_size", task.batchSize()).ifPresent(mistake -> add("batch_size", mistake));
        Rollout.checkMaxFailures("max_failures", task.maxFailures()).ifPresent(mistake -> add("max_failures", mistake));
        condition(task.condition());
        if (task.moduleInput() != null) {
            moduleInput(task.moduleInput(), task.condition());
        }
    }

    private void refuseRollout(String field, @Nullable String value) {
        if (value != null) {
            add(field, field + " needs driver \"slipway\", since Terraform has no rollouts.");
        }
    }

    private void providers(List<String> references) {
        Set<String> names = new HashSet<>();
        for (String reference : references) {
            String name = requireNonNullElse(reference, "").split("\\.", 2)[0];
            identifier("providers", "a provider", name);
            if (!names.add(name)) {
                add("providers", "A task can use only one configuration of the provider \"" + name + "\".");
            }
        }
    }

    private void variables(TaskSpec task) {
        if (task.variables() == null) {
            return;
        }
        strings("variables", task.variables());
        for (String name : new TreeSet<>(task.variables().keySet())) {
            String field = "variables." + name;
            identifier(field, "a variable", name);
            if (MODULE_ARGUMENTS.contains(name)) {
                add(field, "No module can have a variable \"" + name + "\": the language reserves that name.");
            } else if (isInput(name, task)) {
                add(field, "The variable \"" + name + "\" is one of the task's inputs, and cannot be set.");
            }
        }
    }

    private static boolean isInput(String variable, TaskSpec task) {
        Condition condition = task.condition();
        return switch (variable) {
            case "services" -> true;
            case "catalog_services" ->
                condition.catalogServices() != null
                        && TaskDefaults.on(condition.catalogServices().useAsModuleInput());
            case "consul_kv" ->
                (condition.consulKv() != null
                                && TaskDefaults.on(condition.consulKv().useAsModuleInput()))
                        || (task.moduleInput() != null && task.moduleInput().consulKv() != null);
            case "webhook" ->
                condition.webhook() != null
                        && TaskDefaults.on(condition.webhook().useAsModuleInput());
            default -> false;
        };
    }

    private void bufferPeriod(BufferPeriod period) {
        duration("buffer_period.min", period.min(), period);
        duration("buffer_period.max", period.max(), period);
    }

    private void duration(String field, @Nullable String text, BufferPeriod period) {
        try {
            if (text != null && GoDuration.parse(text).isNegative() && TaskDefaults.on(period.enabled())) {
                add(field, "A buffer period cannot be negative.");
            }
        } catch (IllegalArgumentException e) {
            add(field, String.valueOf(e.getMessage()));
        }
    }

    private void condition(Condition condition) {
        long count = Stream.of(
                        condition.services(),
                        condition.catalogServices(),
                        condition.consulKv(),
                        condition.schedule(),
                        condition.webhook())
                .filter(Objects::nonNull)
                .count();
        if (count == 0) {
            add("condition", "A task needs a condition: services, catalog-services, consul-kv, schedule or webhook.");
        } else if (count > 1) {
            add("condition", "A task can have only one condition.");
        }
        if (condition.services() != null) {
            services("condition.services", condition.services());
        }
        if (condition.catalogServices() != null) {
            regexp(
                    "condition.catalog_services.regexp",
                    condition.catalogServices().regexp());
            strings(
                    "condition.catalog_services.node_meta",
                    condition.catalogServices().nodeMeta());
        }
        if (condition.consulKv() != null) {
            keys("condition.consul_kv", condition.consulKv());
        }
        if (condition.schedule() != null) {
            try {
                Schedule.parse(condition.schedule().cron());
            } catch (IllegalArgumentException e) {
                add("condition.schedule.cron", String.valueOf(e.getMessage()));
            }
        }
        if (condition.webhook() != null
                && requireNonNullElse(condition.webhook().secret(), "").isBlank()) {
            add("condition.webhook.secret", "A webhook needs a secret, by which its deliveries are checked.");
        }
    }

    private void moduleInput(ModuleInput input, Condition condition) {
        if (input.services() != null) {
            services("module_input.services", input.services());
            input("services", condition.services() != null, input.services().useAsModuleInput());
        }
        if (input.consulKv() != null) {
            keys("module_input.consul_kv", input.consulKv());
            input("consul_kv", condition.consulKv() != null, input.consulKv().useAsModuleInput());
        }
    }

    private void input(String variable, boolean watched, @Nullable Boolean used) {
        if (watched) {
            add(
                    "module_input." + variable,
                    "The condition and a module input are both for the variable \"" + variable
                            + "\". Keep one of them, or make two tasks.");
        }
        if (Boolean.FALSE.equals(used)) {
            add("module_input." + variable + ".use_as_module_input", "Only a condition takes use_as_module_input.");
        }
    }

    private void services(String field, Services services) {
        List<String> names = requireNonNullElse(services.names(), List.of());
        if (services.regexp() != null) {
            regexp(field + ".regexp", services.regexp());
            if (!names.isEmpty()) {
                add(field + ".names", "Services are chosen by names or by regexp, not by both.");
            }
        } else if (names.isEmpty()) {
            add(field + ".names", "Choose the services, by names or by regexp.");
        } else if (names.stream().anyMatch(name -> name == null || name.isEmpty())) {
            add(field + ".names", "A service's name cannot be empty.");
        }
        strings(field + ".cts_user_defined_meta", services.ctsUserDefinedMeta());
    }

    private void keys(String field, ConsulKv keys) {
        if (keys.path().isEmpty()) {
            add(field + ".path", "The path of a key is required.");
        }
    }

    private void regexp(String field, String expression) {
        try {
            GoPatterns.finder(expression);
        } catch (IllegalArgumentException e) {
            add(field, "The regular expression is not valid: " + e.getMessage() + ".");
        }
    }

    private void identifier(String field, String owner, String name) {
        if (!Identifiers.isValid(name)) {
            add(
                    field,
                    "\"" + name + "\" cannot be the name of " + owner
                            + ". A name starts with a letter or an underscore,"
                            + " and has only letters, digits, underscores and dashes.");
        }
    }

    /** JSON can put a null in a map. */
    private void strings(String field, @Nullable Map<String, String> map) {
        if (map != null) {
            map.forEach((key, value) -> {
                if (value == null) {
                    add(field + "." + key, "The value must be a string, not null.");
                }
            });
        }
    }

    private void add(String field, String message) {
        mistakes.add(new Mistake(field, message));
    }
}
