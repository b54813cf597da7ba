package dev.slipway.configuration.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A value's sensitive marks as {@code sensitive_attributes} lists them: each a path of attribute names and indexes. */
public final class SensitivePaths {
    private SensitivePaths() {}

    /** Throws {@link IllegalArgumentException} for JSON of another shape. */
    public static Value mark(Value object, JsonNode paths) {
        List<List<String>> all = new ArrayList<>();
        for (JsonNode path : paths) {
            if (!path.isArray() || path.valueStream().anyMatch(step -> !step.hasNonNull("value"))) {
                throw new IllegalArgumentException("its sensitive_attributes are not a list of paths");
            }
            all.add(path.valueStream().map(SensitivePaths::key).toList());
        }
        boolean whole = all.removeIf(List::isEmpty);
        Map<String, List<List<String>>> byName = byFirstStep(all);
        Map<String, Value> attributes = new HashMap<>(object.attributes());
        attributes.replaceAll((name, value) ->
                marked(value, byName.getOrDefault(name, List.of())).markSensitiveIf(whole));
        return Value.object(attributes);
    }

    public static ArrayNode of(Value object) {
        ArrayNode paths = JsonNodeFactory.instance.arrayNode();
        collectWithin(object, paths.arrayNode(), paths);
        return paths;
    }

    /** An attribute's name stands by itself, and an index has its type beside it. */
    private static String key(JsonNode step) {
        JsonNode key = step.get("value");
        return (key.isObject() ? key.path("value") : key).asText();
    }

    private static Value marked(Value value, List<List<String>> paths) {
        if (paths.isEmpty()) {
            return value;
        }
        Map<String, List<List<String>>> inner = byFirstStep(paths);
        Value result = value;
        int found = 0;
        if (value instanceof MappingValue) {
            Map<String, Value> entries = new HashMap<>(value.attributes());
            entries.replaceAll((name, element) -> marked(element, inner.getOrDefault(name, List.of())));
            found = (int) inner.keySet().stream().filter(entries::containsKey).count();
            result = value.type() instanceof Type.MapType map
                    ? Value.map(map.element(), entries)
                    : Value.object(entries);
        } else if (value instanceof SequenceValue && !(value instanceof SetValue)) {
            List<Value> elements = new ArrayList<>();
            for (Value element : value.elements()) {
                List<List<String>> here = inner.getOrDefault(Integer.toString(elements.size()), List.of());
                found += here.isEmpty() ? 0 : 1;
                elements.add(marked(element, here));
            }
            result = value.type() instanceof Type.ListType list
                    ? Value.list(list.element(), elements)
                    : Value.tuple(elements);
        }
        // Where a path cannot be followed, as into a set, all that it might mean is hidden.
        return result.markSensitiveIf(
                paths.stream().anyMatch(List::isEmpty) || (found < inner.size() && !value.isNull()));
    }

    private static Map<String, List<List<String>>> byFirstStep(List<List<String>> paths) {
        return paths.stream()
                .filter(path -> !path.isEmpty())
                .collect(Collectors.groupingBy(
                        List::getFirst, Collectors.mapping(path -> path.subList(1, path.size()), Collectors.toList())));
    }

    private static void collect(Value value, ArrayNode above, ObjectNode step, ArrayNode paths) {
        if (value.containsSensitive()) {
            ArrayNode path = above.deepCopy().add(step);
            if (value.isSensitive()) {
                paths.add(path);
            }
            collectWithin(value, path, paths);
        }
    }

    private static void collectWithin(Value value, ArrayNode path, ArrayNode paths) {
        if (value instanceof MappingValue) {
            value.attributes()
                    .forEach((name, element) -> collect(
                            element,
                            path,
                            value instanceof MapValue
                                    ? index(Value.of(name))
                                    : path.objectNode().put("type", "get_attr").put("value", name),
                            paths));
        } else if (value instanceof SequenceValue) {
            for (int i = 0; i < value.elements().size(); i++) {
                collect(value.elements().get(i), path, index(Value.of(i)), paths);
            }
        }
    }

    private static ObjectNode index(Value key) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("type", "index")
                .set("value", TypedJson.write(key, Type.DYNAMIC));
    }
}
