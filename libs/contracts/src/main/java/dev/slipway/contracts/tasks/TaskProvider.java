package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@code terraform_provider} block, with its templates filled in.
 *
 * @param arguments without {@code alias}, {@code task_env} and {@code auto_commit}
 * @param blocks those of the arguments that were written as nested blocks. Each is an object, or a list of them if it repeats.
 * @param environment its {@code task_env}
 */
public record TaskProvider(
        String name,
        @Nullable String alias,
        Map<String, JsonNode> arguments,
        Set<String> blocks,
        Map<String, String> environment) {
    /** What a task's {@code providers} calls it. */
    public String reference() {
        return alias == null ? name : name + "." + alias;
    }

    TaskProvider withoutSecrets() {
        Map<String, JsonNode> shapes = new TreeMap<>(arguments);
        shapes.replaceAll((argument, value) -> shape(value));
        return new TaskProvider(name, alias, shapes, blocks, Map.of());
    }

    private static JsonNode shape(JsonNode value) {
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream().map(TaskProvider::shape).toList());
        }
        ObjectNode object = Json.MAPPER.createObjectNode();
        value.forEachEntry((key, inner) -> object.set(key, shape(inner)));
        return value.isObject() ? object : NullNode.getInstance();
    }

    @Override
    public String toString() {
        return reference();
    }
}
