package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A resource type or a data source, as its provider describes it.
 *
 * @param provider the provider's source address
 * @param version stored with each object, so that a later provider can upgrade it
 * @param plugin whether a plugin described it
 */
public record ResourceSchema(String provider, int version, BlockSchema block, boolean plugin) {
    public ResourceSchema(String provider, int version, BlockSchema block) {
        this(provider, version, block, false);
    }

    public Map<String, AttributeSchema> attributes() {
        return block.attributes();
    }

    /** Whether it reads or writes files where the run's local work is done. */
    public boolean isLocal() {
        return provider.equals(BuiltInSchemas.LOCAL_PROVIDER);
    }

    public boolean isCloud() {
        return BuiltInProvider.at(provider).filter(BuiltInProvider::isCloud).isPresent();
    }

    /** The type of an instance's value. */
    public Type.ObjectType type() {
        return block.type();
    }

    /** An instance before its provider has been asked: these arguments, and unknowns for all that the provider decides. */
    public Value foresee(Value arguments) {
        return foresee(block, arguments);
    }

    private static Value foresee(BlockSchema schema, Value arguments) {
        if (!arguments.isKnown() || arguments.isNull()) {
            return arguments;
        }
        Map<String, Value> values = new HashMap<>(arguments.attributes());
        schema.attributes()
                .forEach((name, attribute) -> values.computeIfPresent(
                        name,
                        (same, given) -> attribute.computed() && (given.isNull() || given.equals(Value.of("")))
                                ? Value.unknown(attribute.type())
                                        .markSensitiveIf(attribute.sensitive() || given.isSensitive())
                                : given));
        schema.blocks()
                .forEach((type, nested) -> values.computeIfPresent(type, (same, given) -> {
                    if (Attributes.isBlank(given)) {
                        return nested.absence() == NestedSchema.Absence.NONE ? given : Value.unknown(nested.type());
                    }
                    List<Value> blocks = given instanceof SequenceValue
                            ? given.elements().stream()
                                    .map(one -> foresee(nested.block(), one))
                                    .toList()
                            : List.of();
                    return (switch (given) {
                                case ListValue list -> Value.list(list.elementType(), blocks);
                                case SetValue set -> Value.set(set.elementType(), blocks);
                                default -> given;
                            })
                            .markSensitiveIf(given.isSensitive());
                }));
        return Value.object(values).markSensitiveIf(arguments.isSensitive());
    }
}
