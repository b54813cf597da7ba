package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Map;

/**
 * A resource type as its provider describes it.
 *
 * @param provider the provider's source address
 * @param version stored with each object, so that a later provider can upgrade it
 */
public record ResourceSchema(String provider, int version, BlockSchema block) {
    public Map<String, AttributeSchema> attributes() {
        return block.attributes();
    }

    /** The type of an instance's value. */
    public Type.ObjectType type() {
        return block.type();
    }
}
