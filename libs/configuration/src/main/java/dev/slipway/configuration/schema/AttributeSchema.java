package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;

/**
 * One attribute of a resource type.
 *
 * @param computed the provider sets it, unless it is optional too and the configuration does
 */
public record AttributeSchema(Type type, boolean required, boolean optional, boolean computed, boolean sensitive) {
    public static AttributeSchema requiredOf(Type type) {
        return new AttributeSchema(type, true, false, false, false);
    }

    public static AttributeSchema optionalOf(Type type) {
        return new AttributeSchema(type, false, true, false, false);
    }

    public static AttributeSchema computedOf(Type type) {
        return new AttributeSchema(type, false, false, true, false);
    }

    /** An argument that the provider fills in when the configuration does not. */
    public static AttributeSchema defaultedOf(Type type) {
        return new AttributeSchema(type, false, true, true, false);
    }

    public AttributeSchema asSensitive() {
        return new AttributeSchema(type, required, optional, computed, true);
    }

    /** Whether a configuration may set it. */
    public boolean isArgument() {
        return required || optional;
    }
}
