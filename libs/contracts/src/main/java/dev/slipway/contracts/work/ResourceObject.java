package dev.slipway.contracts.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a provider knows about one instance.
 *
 * @param privateData the provider's own notes, which nobody else reads
 * @param stateFields for a plugin's object, a JSON object of the fields that a state file has for its attributes. Only
 *     the schema that made it could write them, and a later version of the plugin upgrades it from them.
 */
public record ResourceObject(
        String attributes,
        long schemaVersion,
        String privateData,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String stateFields) {
    public ResourceObject(String attributes, long schemaVersion, String privateData) {
        this(attributes, schemaVersion, privateData, null);
    }
}
