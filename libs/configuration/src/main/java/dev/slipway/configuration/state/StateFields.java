package dev.slipway.configuration.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.hcl.value.ListValue;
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
import java.util.Optional;
import java.util.TreeMap;

/** The {@linkplain ResourceObject#stateFields fields} in which a state file has the attributes of a plugin's object. */
public final class StateFields {
    public static final String ATTRIBUTES = "attributes";
    public static final String FLAT = "attributes_flat";
    public static final String SENSITIVE = "sensitive_attributes";

    private StateFields() {}

    /** Takes an object that is wholly known, and its schema's type. */
    public static String of(Value object, Type type) {
        return Json.text(Map.of(ATTRIBUTES, TypedJson.write(object, type)));
    }

    /** The attributes as JSON, unless they are in the flat form of Terraform 0.11. */
    public static Optional<String> json(String fields) {
        return Optional.of(parse(fields).path(ATTRIBUTES))
                .filter(JsonNode::isObject)
                .map(Json::text);
    }

    /** The attributes in the flat form; empty if they are JSON. */
    public static Map<String, String> flat(String fields) {
        Map<String, String> flat = new TreeMap<>();
        parse(fields)
                .path(FLAT)
                .properties()
                .forEach(entry -> flat.put(entry.getKey(), entry.getValue().asText()));
        return flat;
    }

    /** An object with the sensitive marks of another too, which may have a different type, as before an upgrade. */
    public static Value withMarksOf(Value value, Value marked) {
        if (!marked.containsSensitive()) {
            return value;
        }
        if (marked.isSensitive()) {
            return value.markSensitive();
        }
        if (value instanceof MappingValue && marked instanceof MappingValue) {
            Map<String, Value> entries = new HashMap<>(value.attributes());
            entries.replaceAll(
                    (name, element) -> withMarksOf(element, marked.attributes().getOrDefault(name, Value.nullValue())));
            return (value instanceof MapValue map ? Value.map(map.elementType(), entries) : Value.object(entries))
                    .markSensitiveIf(value.isSensitive());
        }
        if (value instanceof SequenceValue && marked instanceof SequenceValue && !(value instanceof SetValue)) {
            List<Value> elements = new ArrayList<>(value.elements());
            for (int i = 0; i < Math.min(elements.size(), marked.elements().size()); i++) {
                elements.set(i, withMarksOf(elements.get(i), marked.elements().get(i)));
            }
            return (value instanceof ListValue list ? Value.list(list.elementType(), elements) : Value.tuple(elements))
                    .markSensitiveIf(value.isSensitive());
        }
        // A set's elements have no path, so a mark on any is a mark on all.
        return value.markSensitiveIf(!value.isNull());
    }

    private static JsonNode parse(String fields) {
        return Json.read(fields, JsonNode.class);
    }
}
