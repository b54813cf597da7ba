package dev.slipway.configuration.schema;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns what a plugin says of its types into schemas, and fits values to them. */
public final class PluginSchemas {
    private PluginSchemas() {}

    public static ResourceSchema resource(String provider, PluginSchema.Kind kind) {
        return new ResourceSchema(provider, Math.toIntExact(kind.version()), block(kind.block()), /* plugin= */ true);
    }

    public static BlockSchema block(PluginSchema.Block block) {
        Map<String, NestedSchema> blocks = new HashMap<>();
        block.blocks()
                .forEach((name, nested) -> blocks.put(
                        name, nested(nested.nesting(), block(nested.block()), nested.minItems(), nested.maxItems())));
        return new BlockSchema(attributes(block.attributes()), blocks);
    }

    /** The arguments of a {@code provider} block that another schema may have made. What does not fit is left unset. */
    public static Value conform(@Nullable Value given, BlockSchema schema) {
        Map<String, Value> values = new HashMap<>(schema.empty().attributes());
        if (given instanceof MappingValue) {
            given.attributes()
                    .forEach((name, value) -> values.computeIfPresent(
                            name,
                            (same, unset) -> value.isNull()
                                    ? unset
                                    : fit(value, name, schema).orElse(unset)));
        }
        return Value.object(values).markSensitiveIf(given != null && given.isSensitive());
    }

    /** Marks what the schema calls sensitive, at any depth, unless it is null. */
    public static Value markSensitive(Value object, BlockSchema schema) {
        if (!(object instanceof MappingValue)) {
            return object;
        }
        Map<String, Value> values = new HashMap<>(object.attributes());
        schema.attributes()
                .forEach((name, attribute) -> values.computeIfPresent(name, (same, value) -> {
                    if (attribute.sensitive()) {
                        return value.withSensitive(!value.isNull());
                    }
                    return attribute.nested() == null ? value : markEach(value, attribute.nested());
                }));
        schema.blocks()
                .forEach((name, nested) -> values.computeIfPresent(name, (same, value) -> markEach(value, nested)));
        return Value.object(values).markSensitiveIf(object.isSensitive());
    }

    private static Value markEach(Value all, NestedSchema schema) {
        return each(all, schema, one -> markSensitive(one, schema.block()));
    }

    private static Optional<Value> fit(Value value, String name, BlockSchema schema) {
        NestedSchema nested = schema.blocks().get(name);
        try {
            if (nested == null) {
                return Optional.of(Conversions.convert(
                        value, requireNonNull(schema.attributes().get(name)).type()));
            }
            if (!value.isKnown()) {
                return Optional.of(Value.unknown(nested.type()));
            }
            // One schema may have as a single block what the other has as a list of them.
            List<Value> blocks = (value instanceof SequenceValue ? value.elements() : List.of(value))
                    .stream().map(one -> conform(one, nested.block())).toList();
            Value all = switch (nested.nesting()) {
                case SINGLE -> blocks.isEmpty() ? nested.empty() : blocks.getFirst();
                case LIST, SET -> Value.tuple(blocks);
                case MAP -> value;
            };
            return Optional.of(Conversions.convert(all, nested.type()).markSensitiveIf(value.isSensitive()));
        } catch (ConversionException e) {
            return Optional.empty();
        }
    }

    /** Changes each of the objects in the value of some nested blocks or attributes, keeping its type. */
    private static Value each(Value all, NestedSchema schema, UnaryOperator<Value> change) {
        if (schema.nesting() == NestedSchema.Nesting.SINGLE) {
            return change.apply(all);
        }
        if (all instanceof MappingValue) {
            Map<String, Value> entries = new HashMap<>(all.attributes());
            entries.replaceAll((key, one) -> change.apply(one));
            return (all instanceof MapValue map ? Value.map(map.elementType(), entries) : Value.object(entries))
                    .markSensitiveIf(all.isSensitive());
        }
        if (!(all instanceof SequenceValue)) {
            return all;
        }
        List<Value> elements = all.elements().stream().map(change).toList();
        Value changed = switch (all) {
            case ListValue list -> Value.list(list.elementType(), elements);
            case SetValue set -> Value.set(set.elementType(), elements);
            default -> Value.tuple(elements);
        };
        return changed.markSensitiveIf(all.isSensitive());
    }

    private static Map<String, AttributeSchema> attributes(Map<String, PluginSchema.Attribute> given) {
        Map<String, AttributeSchema> attributes = new HashMap<>();
        given.forEach((name, attribute) -> attributes.put(name, attribute(attribute)));
        return attributes;
    }

    private static AttributeSchema attribute(PluginSchema.Attribute attribute) {
        PluginSchema.NestedAttributes inner = attribute.nested();
        NestedSchema nested =
                inner == null ? null : nested(inner.nesting(), new BlockSchema(attributes(inner.attributes())), 0, 0);
        return new AttributeSchema(
                nested == null ? ValueJson.decodeType(requireNonNull(attribute.type())) : nested.type(),
                attribute.required(),
                attribute.optional(),
                attribute.computed(),
                attribute.sensitive(),
                Traits.NONE,
                nested,
                attribute.writeOnly());
    }

    private static NestedSchema nested(PluginSchema.Nesting nesting, BlockSchema block, int least, int most) {
        return switch (nesting) {
            case SINGLE -> NestedSchema.single(block, least > 0);
            case GROUP -> NestedSchema.single(block, false).whenAbsent(NestedSchema.Absence.GROUP);
            case LIST -> new NestedSchema(NestedSchema.Nesting.LIST, block, least, most);
            case SET -> new NestedSchema(NestedSchema.Nesting.SET, block, least, most);
            case MAP -> NestedSchema.many(NestedSchema.Nesting.MAP, block);
        };
    }
}
