package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Terraform's older providers make no difference between null and a type's zero: empty, 0 or false. */
final class Zeros {
    private Zeros() {}

    static boolean same(Value one, Value other) {
        return one.equals(other) || (isZero(one) && isZero(other));
    }

    /**
     * What a provider has read, with no unknown left in it. Where it differs from {@code before} only in nulls, zeros
     * and spellings, it is as before, so that no change shows.
     */
    static Attributes settle(BlockSchema schema, Attributes before, Attributes read) {
        Attributes settled = read.copy();
        schema.attributes().forEach((name, attribute) -> {
            Value was = before.get(name);
            Value now = known(read.get(name));
            boolean same = was.isWhollyKnown()
                    && (was.isNull()
                            ? !attribute.computed() && isZero(now)
                            : same(was, now)
                                    || (!now.isNull()
                                            && attribute.traits().same().test(now, was)));
            settled.set(name, same ? was : now);
        });
        schema.blocks().forEach((name, nested) -> {
            List<Attributes> earlier = new ArrayList<>(before.blocks(name));
            List<Attributes> blocks = new ArrayList<>();
            for (Attributes block : read.blocks(name)) {
                Optional<Attributes> match = earlier.stream()
                        .filter(was -> nested.nesting() != NestedSchema.Nesting.SET
                                || settle(nested.block(), was, block).toValue().equals(was.toValue()))
                        .findFirst();
                match.ifPresent(earlier::remove);
                blocks.add(settle(nested.block(), match.orElse(block), block));
            }
            settled.setBlocks(name, blocks);
        });
        return settled;
    }

    private static boolean isZero(Value value) {
        return value.isKnown() && (Attributes.isBlank(value) || value.equals(zero(value.type())));
    }

    private static Value known(Value value) {
        return switch (value) {
            case Value whole when whole.isWhollyKnown() -> whole;
            case ListValue list ->
                Value.list(
                        list.elementType(),
                        list.elements().stream().map(Zeros::known).toList());
            case SetValue set ->
                Value.set(
                        set.elementType(),
                        set.elements().stream().map(Zeros::known).toList());
            case MappingValue mapping -> {
                Map<String, Value> entries = new HashMap<>(mapping.attributes());
                entries.replaceAll((key, entry) -> known(entry));
                yield mapping instanceof MapValue map ? Value.map(map.elementType(), entries) : Value.object(entries);
            }
            default -> zero(value.type());
        };
    }

    private static Value zero(Type type) {
        return switch (type) {
            case Type.ListType list -> Value.list(list.element(), List.of());
            case Type.SetType set -> Value.set(set.element(), List.of());
            case Type.MapType map -> Value.map(map.element(), Map.of());
            case Type.Primitive primitive ->
                switch (primitive) {
                    case STRING -> Value.of("");
                    case NUMBER -> Value.of(0);
                    case BOOL -> Value.of(false);
                    case DYNAMIC -> Value.nullValue();
                };
            default -> Value.nullOf(type);
        };
    }
}
