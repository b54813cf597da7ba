package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Map;

/**
 * A resource type or a data source, as its provider describes it.
 *
 * @param provider the provider's source address
 * @param version stored with each object, so that a later provider can upgrade it
 */
public record ResourceSchema(String provider, int version, BlockSchema block) {
    public Map<String, AttributeSchema> attributes() {
        return block.attributes();
    }

    /** Whether it reads or writes files where the run's local work is done. */
    public boolean isLocal() {
        return provider.equals(BuiltInSchemas.LOCAL_PROVIDER);
    }

    /** The type of an instance's value. */
    public Type.ObjectType type() {
        return block.type();
    }
}
