package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the schemas of all OpenStack's types have. */
final class Regional {
    static final Type STRING_SET = Type.set(Type.STRING);
    static final Type STRING_LIST = Type.list(Type.STRING);
    static final Type STRING_MAP = Type.map(Type.STRING);

    private Regional() {}

    static BlockBuilder block(String id) {
        return new BlockBuilder()
                .attribute("id", computedOf(Type.STRING), id)
                .attribute(
                        "region", defaultedOf(Type.STRING).replacing(), "The region. The default is the provider's.");
    }

    static BlockBuilder tagged(String id) {
        return block(id)
                .attribute("tags", optionalOf(STRING_SET), "Tags. Those that others add are left alone.")
                .attribute("all_tags", computedOf(STRING_SET), "All its tags, whoever added them.");
    }

    static ResourceSchema of(BlockBuilder block) {
        return new ResourceSchema(BuiltInSchemas.OPENSTACK_PROVIDER, 0, block.build());
    }

    /** A rule that holds while any of its arguments is unknown. The first of them takes the blame. */
    static BlockSchema.Rule rule(Predicate<Attributes> holds, String detail, String... arguments) {
        return block -> !Stream.of(arguments).allMatch(block::isKnown) || holds.test(block)
                ? Optional.empty()
                : Optional.of(new ArgumentRules.Violation(
                        block.has(arguments[0]) ? arguments[0] : null, "Invalid " + arguments[0], detail));
    }
}
