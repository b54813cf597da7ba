package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The order in which Terraform iterates over a set, which shows in every list or string made from one. */
final class SetOrder {
    private static final MathContext KEY_DIGITS = new MathContext(10, RoundingMode.HALF_EVEN);

    private record Keyed(Value value, String key) {}

    private SetOrder() {}

    static List<Value> distinctSorted(Collection<? extends Value> elements) {
        Set<Value> seen = new HashSet<>();
        List<Keyed> kept = new ArrayList<>();
        for (Value marked : elements) {
            Value element = marked.unmarkDeep();
            // Two unknowns may turn out to differ, so both stay.
            if (!element.isWhollyKnown() || seen.add(element)) {
                kept.add(new Keyed(
                        element,
                        element.depth() == 0
                                ? ""
                                : appendKey(element, new StringBuilder()).toString()));
            }
        }
        kept.sort(Comparator.comparingInt((Keyed keyed) -> rank(keyed.value())).thenComparing(SetOrder::compare));
        return kept.stream().map(Keyed::value).toList();
    }

    private static int rank(Value value) {
        return value.isNull() ? 2 : value.isKnown() ? 0 : 1;
    }

    private static int compare(Keyed left, Keyed right) {
        return switch (left.value()) {
            case StringValue string ->
                Text.compare(string.value(), right.value().asString());
            case NumberValue number -> number.value().compareTo(right.value().asNumber());
            case BoolValue bool -> Boolean.compare(bool.value(), right.value().asBoolean());
            default -> Text.compare(left.key(), right.key());
        };
    }

    /** Collections sort by this text, so [10] comes before [9], as it does in Terraform. */
    private static StringBuilder appendKey(Value value, StringBuilder key) {
        return switch (value) {
            case UnknownValue unknown -> key.append('?');
            case NullValue absent -> key.append('~');
            case StringValue string -> key.append(Text.quote(string.value()));
            case NumberValue number -> key.append(numberKey(number.value()));
            case BoolValue bool -> key.append(bool.value() ? 'T' : 'F');
            case TupleValue tuple ->
                appendAll(tuple.elements(), key.append('<')).append('>');
            case SequenceValue sequence ->
                appendAll(sequence.elements(), key.append('[')).append(']');
            case ObjectValue object ->
                appendAll(object.attributes().values(), key.append('<')).append('>');
            case MapValue map -> {
                key.append('{');
                map.attributes()
                        .forEach((name, element) -> appendKey(
                                        element, key.append(Text.quote(name)).append(':'))
                                .append(';'));
                yield key.append('}');
            }
        };
    }

    private static StringBuilder appendAll(Collection<Value> values, StringBuilder key) {
        values.forEach(value -> appendKey(value, key).append(';'));
        return key;
    }

    private static String numberKey(BigDecimal number) {
        if (Numbers.isInfinite(number)) {
            return Numbers.text(number);
        }
        BigDecimal rounded = number.round(KEY_DIGITS).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent < -4 || exponent >= KEY_DIGITS.getPrecision()
                ? String.format(
                        Locale.ROOT,
                        "%se%+03d",
                        rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
                        exponent)
                : rounded.toPlainString();
    }
}
