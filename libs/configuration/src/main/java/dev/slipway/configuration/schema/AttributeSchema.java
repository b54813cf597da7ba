package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of a resource type.
 *
 * @param computed the provider sets it, unless it is optional too and the configuration does
 * @param nested the attributes of its objects, if a plugin describes them one by one
 * @param writeOnly the provider is given it, and neither the plan nor the state keeps it
 */
public record AttributeSchema(
        Type type,
        boolean required,
        boolean optional,
        boolean computed,
        boolean sensitive,
        Traits traits,
        @Nullable NestedSchema nested,
        boolean writeOnly) {

    public AttributeSchema(
            Type type, boolean required, boolean optional, boolean computed, boolean sensitive, Traits traits) {
        this(type, required, optional, computed, sensitive, traits, null, false);
    }

    public static AttributeSchema requiredOf(Type type) {
        return new AttributeSchema(type, true, false, false, false, Traits.NONE);
    }

    public static AttributeSchema optionalOf(Type type) {
        return new AttributeSchema(type, false, true, false, false, Traits.NONE);
    }

    public static AttributeSchema computedOf(Type type) {
        return new AttributeSchema(type, false, false, true, false, Traits.NONE);
    }

    /** An argument that the provider fills in when the configuration does not. */
    public static AttributeSchema defaultedOf(Type type) {
        return new AttributeSchema(type, false, true, true, false, Traits.NONE);
    }

    public AttributeSchema asSensitive() {
        return new AttributeSchema(type, required, optional, computed, true, traits, nested, writeOnly);
    }

    /** Whether a configuration may set it. */
    public boolean isArgument() {
        return required || optional;
    }

    public static AttributeSchema defaultingTo(Value fallback) {
        return defaultedOf(fallback.type()).with(Traits.NONE.withFallback(fallback));
    }

    /** A change to it takes a new object. */
    public AttributeSchema replacing() {
        return with(traits.replacing());
    }

    /** The test sees only values that are wholly known and not null. {@code rule} is as in "must be positive". */
    public AttributeSchema checked(Predicate<Value> test, String rule) {
        return with(traits.withFault(value -> test.test(value) ? Optional.empty() : Optional.of(rule)));
    }

    /** An empty string passes, since it counts as not set. */
    public AttributeSchema oneOf(String... choices) {
        List<String> allowed = List.of(choices);
        return checked(
                value -> value.asString().isEmpty() || allowed.contains(value.asString()),
                "must be one of " + allowed.stream().map(Text::quote).collect(Collectors.joining(", ")));
    }

    /** A whole number, with both bounds included. */
    public AttributeSchema between(long least, long most) {
        return checked(
                value -> value.asNumber().stripTrailingZeros().scale() <= 0
                        && value.asNumber().compareTo(BigDecimal.valueOf(least)) >= 0
                        && value.asNumber().compareTo(BigDecimal.valueOf(most)) <= 0,
                "must be a whole number from " + least + " to " + most);
    }

    /** The test takes the stored value and the configured one, both known and not null. If it holds, nothing changes. */
    public AttributeSchema sameWhen(BiPredicate<Value, Value> test) {
        return with(traits.withSame(test));
    }

    AttributeSchema with(Traits others) {
        return new AttributeSchema(type, required, optional, computed, sensitive, others, nested, writeOnly);
    }

    /** The type to which a configured value is converted. An object of nested attributes may leave out the optional ones. */
    public Type constraint() {
        if (nested == null) {
            return type;
        }
        Map<String, Type> types = new HashMap<>();
        Set<String> omissible = new HashSet<>();
        nested.block().attributes().forEach((name, inner) -> {
            types.put(name, inner.constraint());
            if (!inner.required()) {
                omissible.add(name);
            }
        });
        Type object = new Type.ObjectType(types, omissible, Map.of());
        return type instanceof Type.CollectionType collection ? collection.withElement(object) : object;
    }

    /** As in Terraform, an argument that is a list or a set of objects may be written as blocks, such as {@code route}. */
    public Optional<NestedSchema> asBlocks() {
        if (nested != null
                || !isArgument()
                || type instanceof Type.MapType
                || !(type instanceof Type.CollectionType collection
                        && collection.element() instanceof Type.ObjectType object)) {
            return Optional.empty();
        }
        Map<String, AttributeSchema> inner = new HashMap<>();
        object.attributes().forEach((name, part) -> inner.put(name, optionalOf(part)));
        NestedSchema.Nesting nesting =
                type instanceof Type.SetType ? NestedSchema.Nesting.SET : NestedSchema.Nesting.LIST;
        return Optional.of(NestedSchema.many(nesting, new BlockSchema(inner))
                .whenAbsent(NestedSchema.Absence.COMPUTED_OR_ARGUMENT));
    }
}
