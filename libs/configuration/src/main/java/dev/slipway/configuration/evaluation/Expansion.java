package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns the value of {@code count} or {@code for_each} into instances. */
final class Expansion {
    /** The symbols of an instance that stands for all those of a block whose instances are not known. */
    static final Map<String, Value> ANY_INSTANCE = Map.of(
            "count",
            counter(Value.unknown(Type.NUMBER)),
            "each",
            Value.object(Map.of("key", Value.unknown(Type.STRING), "value", Value.unknown())));

    private static final Map<InstanceKey, Map<String, Value>> SINGLE = Map.of(InstanceKey.NONE, Map.of());

    private final Node block;
    private final Repetition repetition;
    private final Tally tally;

    /** Starts the block's count afresh. */
    Expansion(Node block, Repetition repetition, Tally tally) {
        this.block = block;
        this.repetition = repetition;
        this.tally = tally;
        tally.release(block.address());
    }

    /** The {@code count} or {@code each} of every key, in order. Gives nothing while the value is unknown. */
    Optional<Map<InstanceKey, Map<String, Value>>> in(Context context) {
        return switch (repetition) {
            case Repetition.Single single -> {
                tally.reserve(block.address(), BigDecimal.ONE, "", block.range());
                yield Optional.of(SINGLE);
            }
            case Repetition.Count(Argument count) -> count(number(count, context), count.range());
            case Repetition.ForEach(Argument forEach) -> forEach(context.evaluate(forEach), forEach.range());
        };
    }

    DiagnosticException unknown() {
        Argument argument = switch (repetition) {
            case Repetition.Count(Argument count) -> count;
            case Repetition.ForEach(Argument forEach) -> forEach;
            case Repetition.Single single -> throw new IllegalStateException(block.address() + " has one instance");
        };
        return invalid(
                argument.name(),
                "depends on values that are not known until apply, so the instances of " + block.address()
                        + " cannot be planned. Derive it from variables or from the arguments of other resources",
                argument.range());
    }

    static Map<String, Value> eachSymbol(Value key, Value value) {
        return Map.of("each", Value.object(Map.of("key", key, "value", value)));
    }

    private static Value number(Argument count, Context context) {
        Value value = context.evaluate(count);
        try {
            return Conversions.convert(value, Type.NUMBER);
        } catch (ConversionException e) {
            return count.convertAsOlderForm(
                            value, Type.NUMBER, context.expressions().warnings())
                    .orElseThrow(() -> invalid("count", "must be a whole number: " + e.reason(), count.range()));
        }
    }

    private Optional<Map<InstanceKey, Map<String, Value>>> count(Value number, SourceRange range) {
        if (!number.isKnown()) {
            return Optional.empty();
        }
        if (!(number instanceof NumberValue count)
                || !count.isWhole()
                || count.value().signum() < 0) {
            throw invalid("count", "must be a whole number, zero or more, but it is " + number, range);
        }
        tally.reserve(block.address(), count.value(), " (count is " + count + ")", range);
        Map<InstanceKey, Map<String, Value>> symbols = new LinkedHashMap<>();
        IntStream.range(0, count.asInt())
                .forEach(index -> symbols.put(InstanceKey.of(index), Map.of("count", counter(Value.of(index)))));
        return Optional.of(symbols);
    }

    private Optional<Map<InstanceKey, Map<String, Value>>> forEach(Value value, SourceRange range) {
        checkForEach(value, range);
        if (!value.isKnown() || (value instanceof SetValue && !value.isWhollyKnown())) {
            return Optional.empty();
        }
        Map<String, Value> elements = value instanceof SetValue set ? members(set, range) : value.attributes();
        tally.reserve(
                block.address(),
                BigDecimal.valueOf(elements.size()),
                " (for_each has " + elements.size() + " elements)",
                range);
        Map<InstanceKey, Map<String, Value>> symbols = new LinkedHashMap<>();
        elements.forEach((key, element) -> symbols.put(InstanceKey.of(key), eachSymbol(Value.of(key), element)));
        return Optional.of(symbols);
    }

    private static void checkForEach(Value value, SourceRange range) {
        Type type = value.type();
        if (value.isSensitive()) {
            throw invalid("for_each", "must not be sensitive, because its keys appear in addresses", range);
        }
        if (value.isNull()) {
            throw invalid("for_each", "must be a map or a set of strings, but it is null", range);
        }
        if (!Types.isDynamic(type) && !Types.isMapping(type) && !(type instanceof Type.SetType)) {
            String advice = Types.isSequence(type) ? ". toset() turns a list into a set" : "";
            throw invalid(
                    "for_each",
                    "must be a map or a set of strings, but it is a " + type.friendlyName() + advice,
                    range);
        }
    }

    private static Map<String, Value> members(SetValue set, SourceRange range) {
        Map<String, Value> members = new LinkedHashMap<>();
        for (Value element : set.elements()) {
            if (!(element instanceof StringValue key)) {
                String found =
                        element.isNull() ? "holds a null" : "is a " + set.type().friendlyName();
                throw invalid("for_each", "must be a map or a set of strings, but it " + found, range);
            }
            members.put(key.value(), key);
        }
        return members;
    }

    private static Value counter(Value index) {
        return Value.object(Map.of("index", index));
    }

    private static DiagnosticException invalid(String argument, String fault, SourceRange range) {
        return DiagnosticException.error("Invalid " + argument, argument + " " + fault + ".", range);
    }
}
