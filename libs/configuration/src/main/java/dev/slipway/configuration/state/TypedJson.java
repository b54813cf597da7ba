package dev.slipway.configuration.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.hcl.value.BoolValue;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.NullValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.UnknownValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Values as a state file holds them: plain JSON that is read by a type. Where the type allows anything, the value's
 * own is written beside it. JSON that does not fit gives an {@link IllegalArgumentException}, which quotes no value.
 */
public final class TypedJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private TypedJson() {}

    public static Value read(JsonNode json, Type type) {
        if (json.isNull() || json.isMissingNode()) {
            return Value.nullOf(type);
        }
        return switch (type) {
            case Type.Primitive primitive
            when primitive == Type.Primitive.DYNAMIC -> {
                require(json.has("value") && json.has("type"), "a value has no type beside it");
                yield read(json.get("value"), readType(json.get("type")));
            }
            case Type.Primitive primitive -> primitive(json, primitive);
            case Type.ListType list -> {
                List<Value> elements = elements(json, index -> list.element());
                yield Value.list(commonType(elements, list.element()), elements);
            }
            case Type.SetType set -> {
                List<Value> elements = elements(json, index -> set.element());
                yield Value.set(commonType(elements, set.element()), elements);
            }
            case Type.TupleType tuple -> {
                require(json.size() == tuple.elements().size(), "a tuple has another length than its type");
                yield Value.tuple(elements(json, tuple.elements()::get));
            }
            case Type.MapType map -> {
                require(json.isObject(), "something else stands in place of a map");
                Map<String, Value> entries = new HashMap<>();
                json.properties().forEach(entry -> entries.put(entry.getKey(), read(entry.getValue(), map.element())));
                yield Value.map(commonType(entries.values(), map.element()), entries);
            }
            case Type.ObjectType object -> object(json, object);
        };
    }

    /** Reads JSON that has no type. Arrays become tuples, and objects objects. */
    public static Value read(JsonNode json) {
        return ValueJson.decode(json.toString());
    }

    /** A copy without the attributes that the type lacks, at any depth. */
    public static JsonNode pruned(JsonNode json, Type type) {
        if (type instanceof Type.ObjectType object && json.isObject()) {
            ObjectNode kept = NODES.objectNode();
            object.attributes()
                    .forEach((name, part) ->
                            kept.set(name, json.has(name) ? pruned(json.get(name), part) : NODES.nullNode()));
            return kept;
        }
        if (type instanceof Type.CollectionType collection && json.isArray()) {
            return NODES.arrayNode()
                    .addAll(json.valueStream()
                            .map(element -> pruned(element, collection.element()))
                            .toList());
        }
        return json;
    }

    public static Type readType(JsonNode json) {
        return ValueJson.decodeType(json.toString());
    }

    /** Sensitive content is written in the clear. */
    public static JsonNode write(Value value, Type declared) {
        if (declared.equals(Type.DYNAMIC) && !value.type().equals(Type.DYNAMIC)) {
            ObjectNode typed = NODES.objectNode();
            typed.set("value", write(value, value.type()));
            return typed.set("type", Json.read(ValueJson.encodeType(value.type()), JsonNode.class));
        }
        return switch (value) {
            case NullValue absent -> NODES.nullNode();
            case StringValue string -> NODES.textNode(string.value());
            case BoolValue bool -> NODES.booleanNode(bool.value());
            case NumberValue number -> DecimalNode.valueOf(number.value());
            case SequenceValue sequence -> {
                ArrayNode array = NODES.arrayNode();
                for (Value element : sequence.elements()) {
                    array.add(write(
                            element,
                            declared instanceof Type.TupleType tuple
                                    ? tuple.elements().get(array.size())
                                    : elementType(declared, element)));
                }
                yield array;
            }
            case MappingValue mapping -> {
                ObjectNode object = NODES.objectNode();
                mapping.attributes()
                        .forEach((name, element) -> object.set(
                                name,
                                write(
                                        element,
                                        declared instanceof Type.ObjectType type
                                                ? type.attributes().getOrDefault(name, element.type())
                                                : elementType(declared, element))));
                yield object;
            }
            case UnknownValue unknown -> throw new IllegalStateException("A state holds no unknown value");
        };
    }

    private static Type elementType(Type declared, Value element) {
        return declared instanceof Type.CollectionType collection ? collection.element() : element.type();
    }

    /** Older providers wrote numbers and bools as strings, and strings as either. */
    private static Value primitive(JsonNode json, Type type) {
        require(json.isValueNode(), "a collection stands in place of a " + type);
        try {
            return Conversions.convert(json.isTextual() ? Value.of(json.textValue()) : read(json), type);
        } catch (ConversionException e) {
            throw new IllegalArgumentException("something else stands in place of a " + type);
        }
    }

    private static List<Value> elements(JsonNode json, IntFunction<Type> types) {
        require(json.isArray(), "something else stands in place of a list");
        return IntStream.range(0, json.size())
                .mapToObj(index -> read(json.get(index), types.apply(index)))
                .toList();
    }

    /** A newer provider may have more attributes, and nothing is lost while they are null. */
    private static Value object(JsonNode json, Type.ObjectType type) {
        require(json.isObject(), "something else stands in place of an object");
        json.properties()
                .forEach(entry -> require(
                        entry.getValue().isNull() || type.attributes().containsKey(entry.getKey()),
                        "Slipway knows no attribute " + Text.quote(entry.getKey()) + " there"));
        Map<String, Value> attributes = new HashMap<>();
        type.attributes().forEach((name, part) -> attributes.put(name, read(json.path(name), part)));
        return Value.object(attributes);
    }

    private static Type commonType(Collection<Value> elements, Type declared) {
        List<Type> types = elements.stream().map(Value::type).distinct().toList();
        require(types.size() < 2, "the elements of a collection have different types");
        return types.isEmpty() ? declared : types.getFirst();
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(fault);
        }
    }
}
