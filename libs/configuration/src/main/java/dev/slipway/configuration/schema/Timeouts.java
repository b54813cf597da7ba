package dev.slipway.configuration.schema;

import dev.slipway.configuration.provisioners.Durations;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The {@code timeouts} block of a cloud's resource type. */
public final class Timeouts {
    public static final String BLOCK = "timeouts";
    /** No operation may be given more, since the step that carries it has a deadline too. */
    public static final Duration LONGEST = Duration.ofHours(12);

    private static final Duration USUAL = Duration.ofMinutes(10);

    private Timeouts() {}

    /** The limit on an operation such as {@code create}: the object's own, or else its type's. */
    public static Duration of(BlockSchema schema, Attributes object, String operation) {
        return Optional.ofNullable(schema.blocks().get(BLOCK))
                .map(nested -> nested.block().attributes().get(operation))
                .flatMap(limit -> object.block(BLOCK)
                        .flatMap(given -> given.findString(operation))
                        .or(() -> Optional.ofNullable(limit.traits().fallback()).map(Value::asString)))
                .flatMap(Durations::parse)
                .orElse(USUAL);
    }

    static NestedSchema schema(Map<String, String> defaults) {
        BlockBuilder block = new BlockBuilder();
        defaults.forEach((operation, limit) -> block.attribute(
                operation,
                AttributeSchema.optionalOf(Type.STRING)
                        .with(Traits.NONE.withFallback(Value.of(limit)))
                        .checked(
                                Timeouts::isValid,
                                "must be a duration such as \"10m\", of up to " + LONGEST.toHours() + "h"),
                "The limit on a " + operation + "."));
        return NestedSchema.single(block.build(), false);
    }

    private static boolean isValid(Value text) {
        return Durations.parse(text.asString())
                .filter(limit -> limit.isPositive() && limit.compareTo(LONGEST) <= 0)
                .isPresent();
    }
}
