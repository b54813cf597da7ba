package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.hcl.value.Type;

/** The {@code tags} and {@code tags_all} of a type that can be tagged. */
public final class TagSchema {
    public static final AttributeSchema TAGS = optionalOf(Type.map(STRING))
            .checked(
                    tags -> tags.attributes().keySet().stream().noneMatch(TagSchema::isReserved),
                    "must have no key that begins with \"aws:\" or \"slipway:\"");

    private TagSchema() {}

    public static BlockBuilder addTo(BlockBuilder block) {
        return block.attribute("tags", TAGS, "Its tags, which take precedence over the provider's `default_tags`.")
                .attribute(
                        "tags_all",
                        computedOf(Type.map(STRING)),
                        "`tags`, together with the provider's `default_tags`.");
    }

    /** Whether a tag belongs to AWS or to Slipway, and so is never shown, changed or removed. */
    public static boolean isReserved(String key) {
        return key.startsWith("aws:") || key.startsWith("slipway:");
    }
}
