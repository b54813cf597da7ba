package dev.slipway.configuration.schema;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to an object, or to one of its blocks. As in Terraform's older providers, what is null reads as empty,
 * zero or false, and so does what is unknown. A name that the type lacks is a bug, and throws.
 */
public final class Attributes {
    private final Type.ObjectType type;
    private final Map<String, Value> values = new HashMap<>();

    /** Attributes that the object lacks are null, and those that the type lacks are dropped. */
    public Attributes(Type.ObjectType type, Value object) {
        this.type = type;
        type.attributes()
                .forEach((name, itsType) -> values.put(
                        name,
                        object.isKnown()
                                ? object.attribute(name).orElseGet(() -> Value.nullOf(itsType))
                                : Value.unknown(itsType)));
    }

    /** An object whose attributes are all null. */
    public Attributes(Type.ObjectType type) {
        this(type, Value.object(Map.of()));
    }

    /** Whether a value is null, unknown, or an empty string or collection. */
    public static boolean isBlank(Value value) {
        return switch (value) {
            case StringValue text -> text.value().isEmpty();
            case SequenceValue sequence -> sequence.elements().isEmpty();
            case MappingValue mapping -> mapping.attributes().isEmpty();
            default -> value.isNull() || !value.isKnown();
        };
    }

    public Value get(String name) {
        return requireNonNull(values.get(name), name);
    }

    /** Whether it is not {@linkplain #isBlank blank}. A zero or a false counts. */
    public boolean has(String name) {
        return !isBlank(get(name));
    }

    public boolean isKnown(String name) {
        return get(name).isWhollyKnown();
    }

    /** An unknown value differs from any. */
    public boolean differs(Attributes other, String name) {
        return !isKnown(name)
                || !other.isKnown(name)
                || ((has(name) || other.has(name)) && !get(name).equals(other.get(name)));
    }

    public String string(String name) {
        return findString(name).orElse("");
    }

    public Optional<String> findString(String name) {
        return find(name).map(Value::asString);
    }

    public long number(String name) {
        return findNumber(name).orElse(0L);
    }

    public Optional<Long> findNumber(String name) {
        return find(name).map(value -> value.asNumber().longValue());
    }

    public boolean flag(String name) {
        return findFlag(name).orElse(false);
    }

    public Optional<Boolean> findFlag(String name) {
        return find(name).map(Value::asBoolean);
    }

    /** The elements of a list or a set, less the blank ones. */
    public List<String> strings(String name) {
        return find(name).stream()
                .flatMap(all -> all.elements().stream())
                .filter(element -> !isBlank(element))
                .map(Value::asString)
                .toList();
    }

    /** The entries of a map, less the null and unknown ones. */
    public SortedMap<String, String> entries(String name) {
        SortedMap<String, String> entries = new TreeMap<>();
        find(name)
                .ifPresent(map -> map.attributes().forEach((key, value) -> {
                    if (value instanceof StringValue text) {
                        entries.put(key, text.value());
                    }
                }));
        return entries;
    }

    /** Copies of the blocks, or of the objects in a list. Changes to them count after {@link #setBlocks}. */
    public List<Attributes> blocks(String name) {
        return find(name).stream()
                .flatMap(all -> all instanceof SequenceValue ? all.elements().stream() : Stream.of(all))
                .filter(block -> !block.isNull())
                .map(block -> new Attributes(blockType(name), block))
                .toList();
    }

    public Optional<Attributes> block(String name) {
        return blocks(name).stream().findFirst();
    }

    /** A block for {@link #setBlocks}, with nothing set. */
    public Attributes newBlock(String name) {
        return new Attributes(blockType(name));
    }

    public Attributes set(String name, Value value) {
        requireNonNull(values.replace(name, value), name);
        return this;
    }

    /** A null is stored as an empty string. */
    public Attributes set(String name, @Nullable String text) {
        return set(name, Value.of(requireNonNullElse(text, "")));
    }

    public Attributes set(String name, long number) {
        return set(name, Value.of(number));
    }

    public Attributes set(String name, boolean flag) {
        return set(name, Value.of(flag));
    }

    public Attributes setStrings(String name, Collection<String> elements) {
        return setElements(name, elements.stream().map(Value::of).toList());
    }

    public Attributes setEntries(String name, Map<String, String> entries) {
        return set(name, Value.mapOfStrings(entries));
    }

    public Attributes setBlocks(String name, List<Attributes> blocks) {
        List<Value> objects = blocks.stream().map(Attributes::toValue).toList();
        if (typeOf(name) instanceof Type.ObjectType single) {
            return set(name, objects.isEmpty() ? Value.nullOf(single) : objects.getFirst());
        }
        return setElements(name, objects);
    }

    public Attributes setUnknown(String name) {
        return set(name, Value.unknown(typeOf(name)));
    }

    public Attributes copy() {
        return new Attributes(type, toValue());
    }

    public Value toValue() {
        return Value.object(values);
    }

    private Attributes setElements(String name, List<Value> elements) {
        Type.CollectionType collection = (Type.CollectionType) typeOf(name);
        return set(
                name,
                collection instanceof Type.SetType
                        ? Value.set(collection.element(), elements)
                        : Value.list(collection.element(), elements));
    }

    private Optional<Value> find(String name) {
        return Optional.of(get(name)).filter(value -> !isBlank(value));
    }

    private Type typeOf(String name) {
        return requireNonNull(type.attributes().get(name), name);
    }

    private Type.ObjectType blockType(String name) {
        return (Type.ObjectType) (typeOf(name) instanceof Type.CollectionType many ? many.element() : typeOf(name));
    }
}
