package dev.slipway.gateway.tfstate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.hcl.value.Type;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Attributes as Terraform kept them before 0.12: strings under dotted keys, with "%" or "#" for a collection's size. */
final class FlatAttributes {
    private final NavigableMap<String, JsonNode> flat = new TreeMap<>();

    private FlatAttributes(JsonNode attributes) {
        attributes.properties().forEach(entry -> flat.put(entry.getKey(), entry.getValue()));
    }

    /** The JSON that a later release would have written. Only the type says which dots are part of a map's keys. */
    static JsonNode nest(JsonNode attributes, Type.ObjectType type) {
        return new FlatAttributes(attributes).object("", type);
    }

    private ObjectNode object(String prefix, Type.ObjectType type) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        type.attributes().forEach((name, part) -> object.set(name, value(prefix + name, part)));
        return object;
    }

    private JsonNode value(String key, Type type) {
        String prefix = key + ".";
        Set<String> below = flat.subMap(prefix, key + (char) ('.' + 1)).keySet();
        if (type instanceof Type.Primitive || below.isEmpty()) {
            return flat.getOrDefault(key, NullNode.getInstance());
        }
        if (!(type instanceof Type.CollectionType collection)) {
            return type instanceof Type.ObjectType object ? object(prefix, object) : NullNode.getInstance();
        }
        boolean leaves = collection.element() instanceof Type.Primitive;
        Stream<String> names = below.stream()
                .map(inner -> inner.substring(prefix.length()))
                .filter(name -> !name.equals("%") && !name.equals("#"))
                .map(name -> leaves ? name : name.replaceFirst("(?s)\\..*", ""))
                .distinct();
        if (type instanceof Type.MapType) {
            ObjectNode map = JsonNodeFactory.instance.objectNode();
            names.forEach(name -> map.set(name, value(prefix + name, collection.element())));
            return map;
        }
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(names.sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .map(name -> value(prefix + name, collection.element()))
                        .toList());
    }
}
