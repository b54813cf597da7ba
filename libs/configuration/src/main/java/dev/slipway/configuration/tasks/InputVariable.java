package dev.slipway.configuration.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The variables in which a task's module gets what the task watches. */
public enum InputVariable {
    SERVICES("""
            map(object({
                id                    = string
                name                  = string
                kind                  = string
                address               = string
                port                  = number
                meta                  = map(string)
                tags                  = list(string)
                namespace             = string
                status                = string
                node                  = string
                node_id               = string
                node_address          = string
                node_datacenter       = string
                node_tagged_addresses = map(string)
                node_meta             = map(string)
                cts_user_defined_meta = map(string)
              }))"""),
    CATALOG_SERVICES("map(list(string))"),
    CONSUL_KV("map(string)"),
    WEBHOOK("object({ event = string, delivery = string, payload = any })");

    private final String type;

    InputVariable(String type) {
        this.type = type;
    }

    /** Those that the task's module must declare. */
    public static List<InputVariable> of(TaskSource task) {
        return Arrays.stream(values())
                .filter(input -> input == SERVICES || input.isFilledBy(task))
                .toList();
    }

    public String variable() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the task has it as a module input, or as a condition that it uses as one. */
    public boolean isFilledBy(TaskSource task) {
        TaskSpec.Condition condition = task.spec().condition();
        TaskSpec.ModuleInput input = task.spec().moduleInput();
        return switch (this) {
            case SERVICES ->
                !task.listed().isEmpty()
                        || (input != null && input.services() != null)
                        || (condition.services() != null
                                && used(condition.services().useAsModuleInput()));
            case CATALOG_SERVICES ->
                condition.catalogServices() != null
                        && used(condition.catalogServices().useAsModuleInput());
            case CONSUL_KV ->
                (input != null && input.consulKv() != null)
                        || (condition.consulKv() != null
                                && used(condition.consulKv().useAsModuleInput()));
            case WEBHOOK ->
                condition.webhook() != null && used(condition.webhook().useAsModuleInput());
        };
    }

    /** Its value when there is nothing to tell. */
    public JsonNode empty() {
        ObjectNode value = JsonNodeFactory.instance.objectNode();
        if (this == WEBHOOK) {
            value.put("event", "").put("delivery", "").putObject("payload");
        }
        return value;
    }

    String type() {
        return type;
    }

    private static boolean used(@Nullable Boolean asModuleInput) {
        return !Boolean.FALSE.equals(asModuleInput);
    }
}
