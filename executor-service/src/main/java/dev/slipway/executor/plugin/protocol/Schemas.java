package dev.slipway.executor.plugin.protocol;

import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.contracts.work.PluginSchema.Nesting;
import java.util.Map;
import java.util.TreeMap;

/** Reads the {@code Schema} and {@code Function} messages. The numbers are those of their fields. */
final class Schemas {
    private final Protocol protocol;

    Schemas(Protocol protocol) {
        this.protocol = protocol;
    }

    PluginSchema.Kind kind(Message schema) {
        return new PluginSchema.Kind(schema.number(1), block(schema.message(2)));
    }

    static PluginSchema.Function function(Message function) {
        return new PluginSchema.Function(
                function.messages(1).stream().map(Schemas::parameter).toList(),
                function.has(2) ? parameter(function.message(2)) : null,
                /* returns= */ function.message(3).text(1));
    }

    private static PluginSchema.Parameter parameter(Message parameter) {
        return new PluginSchema.Parameter(
                /* name= */ parameter.text(1), /* type= */ parameter.text(2), /* allowsNull= */ parameter.flag(3));
    }

    private PluginSchema.Block block(Message block) {
        Map<String, PluginSchema.NestedBlock> blocks = new TreeMap<>();
        for (Message nested : block.messages(3)) {
            blocks.put(
                    nested.text(1),
                    new PluginSchema.NestedBlock(
                            nesting(nested.number(3)),
                            block(nested.message(2)),
                            /* minItems= */ (int) nested.number(4),
                            /* maxItems= */ (int) nested.number(5)));
        }
        return new PluginSchema.Block(attributes(block, 2), blocks);
    }

    private Map<String, PluginSchema.Attribute> attributes(Message owner, int field) {
        Map<String, PluginSchema.Attribute> attributes = new TreeMap<>();
        owner.messages(field).forEach(attribute -> attributes.put(attribute.text(1), attribute(attribute)));
        return attributes;
    }

    /** Field 10 is the nested type in version 6, and says "write-only" in version 5. */
    private PluginSchema.Attribute attribute(Message attribute) {
        boolean six = protocol == Protocol.V6;
        Message nested = six && attribute.has(10) ? attribute.message(10) : null;
        return new PluginSchema.Attribute(
                nested == null ? attribute.text(2) : null,
                nested == null
                        ? null
                        : new PluginSchema.NestedAttributes(nesting(nested.number(3)), attributes(nested, 1)),
                /* required= */ attribute.flag(4),
                /* optional= */ attribute.flag(5),
                /* computed= */ attribute.flag(6),
                /* sensitive= */ attribute.flag(7),
                /* writeOnly= */ attribute.flag(six ? 11 : 10));
    }

    private static Nesting nesting(long mode) {
        return switch ((int) mode) {
            case 1 -> Nesting.SINGLE;
            case 2 -> Nesting.LIST;
            case 3 -> Nesting.SET;
            case 4 -> Nesting.MAP;
            case 5 -> Nesting.GROUP;
            default -> throw new IllegalArgumentException("a schema has the nesting mode " + mode);
        };
    }
}
