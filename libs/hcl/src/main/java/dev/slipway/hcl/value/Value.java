package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An immutable value. Any value may be null, unknown or sensitive, at any depth.
 *
 * <p>{@code equals} compares type and content and ignores sensitivity; two unknowns of one type are equal to it,
 * however they are refined. {@code toString} hides what is sensitive. The {@code as...} accessors, {@link #elements} and {@link #attributes} do not
 * convert and do not hide: they throw {@link IllegalStateException} on another kind of value, a null or an unknown.
 */
public sealed interface Value
        permits StringValue, NumberValue, BoolValue, NullValue, UnknownValue, SequenceValue, MappingValue {
    static Value of(String text) {
        return new StringValue(text, false);
    }

    static Value of(long number) {
        return new NumberValue(BigDecimal.valueOf(number), false);
    }

    /** Throws {@link ArithmeticException} for a number beyond {@link Numbers#MAX_DIGITS}. */
    static Value of(BigDecimal number) {
        return new NumberValue(number, false);
    }

    static Value of(boolean truth) {
        return new BoolValue(truth, false);
    }

    static Value nullOf(Type type) {
        return new NullValue(type, false);
    }

    /** The bare {@code null}, which has no type. */
    static Value nullValue() {
        return nullOf(Type.DYNAMIC);
    }

    static Value unknown(Type type) {
        return new UnknownValue(type, Refinement.NONE, false);
    }

    /** The result is known if the refinement leaves one number, or one length for a list. */
    static Value unknown(Type type, Refinement refinement) {
        return new UnknownValue(type, refinement, false).settled();
    }

    /** An unknown for which {@code != null} is true already. */
    static Value unknownNotNull(Type type) {
        return unknown(type, Refinement.NOT_NULL);
    }

    /** An unknown whose type is unknown too. */
    static Value unknown() {
        return unknown(Type.DYNAMIC);
    }

    /** The elements must have {@code elementType} already; {@link Conversions} makes a list from mixed ones. */
    static Value list(Type elementType, List<? extends Value> elements) {
        return new ListValue(Type.list(Types.withoutOptional(elementType)), Contents.ofElements(elements), false);
    }

    static Value listOfStrings(Collection<String> elements) {
        return list(Type.STRING, elements.stream().map(Value::of).toList());
    }

    /** Sorts the elements and drops duplicates. A sensitive element makes the whole set sensitive instead. */
    static Value set(Type elementType, Collection<? extends Value> elements) {
        return new SetValue(
                Type.set(Types.withoutOptional(elementType)),
                Contents.ofElements(SetOrder.distinctSorted(elements)),
                elements.stream().anyMatch(Value::containsSensitive));
    }

    static Value map(Type elementType, Map<String, ? extends Value> elements) {
        return new MapValue(Type.map(Types.withoutOptional(elementType)), Contents.ofAttributes(elements), false);
    }

    static Value mapOfStrings(Map<String, String> elements) {
        Map<String, Value> values = new HashMap<>();
        elements.forEach((key, text) -> values.put(key, of(text)));
        return map(Type.STRING, values);
    }

    static Value tuple(List<? extends Value> elements) {
        return new TupleValue(Contents.ofElements(elements), false);
    }

    static Value object(Map<String, ? extends Value> attributes) {
        return new ObjectValue(Contents.ofAttributes(attributes), false);
    }

    Type type();

    /** Whether this value itself is marked. See also {@link #containsSensitive}. */
    boolean isSensitive();

    /** This value with its own mark set or cleared. Marks further in stay. */
    Value withSensitive(boolean sensitive);

    default Value markSensitive() {
        return markSensitiveIf(true);
    }

    /** Adds the mark if {@code condition} holds, and never removes it. */
    default Value markSensitiveIf(boolean condition) {
        return condition && !isSensitive() ? withSensitive(true) : this;
    }

    /** Removes this value's own mark. */
    default Value unmark() {
        return isSensitive() ? withSensitive(false) : this;
    }

    /** Removes the marks at every depth. */
    default Value unmarkDeep() {
        return unmark();
    }

    /** Whether this value or any part of it is marked. Takes constant time. */
    default boolean containsSensitive() {
        return isSensitive();
    }

    /** False only if this value itself is unknown; a known collection may have unknown elements. */
    default boolean isKnown() {
        return !(this instanceof UnknownValue);
    }

    /** Whether nothing in this value is unknown. Takes constant time. */
    default boolean isWhollyKnown() {
        return isKnown();
    }

    default boolean isNull() {
        return this instanceof NullValue;
    }

    /** How many levels of collections this value has. Takes constant time. */
    default int depth() {
        return 0;
    }

    /** How many elements this value has, counting those at every depth. Takes constant time. */
    default long nestedSize() {
        return 0;
    }

    /** The total length of the strings, keys and long numbers in this value. Takes constant time. */
    default long textLength() {
        return 0;
    }

    default String asString() {
        throw isNot("a string");
    }

    default BigDecimal asNumber() {
        throw isNot("a number");
    }

    /** Throws {@link ArithmeticException} for a fraction or a number that does not fit. */
    default int asInt() {
        return asNumber().intValueExact();
    }

    /** Throws {@link ArithmeticException} for a fraction or a number that does not fit. */
    default long asLong() {
        return asNumber().longValueExact();
    }

    default boolean asBoolean() {
        throw isNot("a bool");
    }

    /** The elements of a list, set or tuple. They do not inherit this value's mark; {@link #element} does that. */
    default List<Value> elements() {
        throw isNot("a list, set or tuple");
    }

    /** A map's or object's entries in key order. They do not inherit this value's mark; see {@link #attribute}. */
    default Map<String, Value> attributes() {
        throw isNot("a map or object");
    }

    /** One element, sensitive if this value is. */
    default Value element(int index) {
        return elements().get(index).markSensitiveIf(isSensitive());
    }

    /** One attribute or map element, sensitive if this value is. */
    default Optional<Value> attribute(String name) {
        return Optional.ofNullable(attributes().get(name)).map(value -> value.markSensitiveIf(isSensitive()));
    }

    private IllegalStateException isNot(String expected) {
        String state = isNull() ? "null " : isKnown() ? "" : "unknown ";
        return new IllegalStateException("Expected " + expected + ", but found " + state + type().friendlyName());
    }
}
