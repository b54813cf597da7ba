package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Bounds;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.UnknownValue;
import dev.slipway.hcl.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Functions on lists and tuples. */
final class ListFunctions {
    private static final Type ANY_LIST = Type.list(Type.DYNAMIC);

    private ListFunctions() {}

    static Builtin define(String name) {
        Parameter any = Parameter.ANY.partlyKnown();
        Parameter number = Parameter.NUMBER;
        return switch (name) {
            case "alltrue" -> quantifier(false);
            case "anytrue" -> quantifier(true);
            case "chunklist" ->
                Builtin.of(Type.list(ANY_LIST), ListFunctions::chunk, Parameter.LIST.partlyKnown(), number)
                        .estimating(Estimates::chunks)
                        .trackingMarks();
            case "coalesce" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::coalesce, any.orNull().orUnknown())
                        .takingAtLeast(1);
            case "coalescelist" ->
                Builtin.of(
                                Type.DYNAMIC,
                                ListFunctions::coalesceList,
                                any.orNull().orUnknown())
                        .takingAtLeast(1);
            case "compact" -> Builtin.of(Type.list(Type.STRING), ListFunctions::compact, Parameter.STRINGS);
            case "concat" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::concat, any)
                        .estimating(Estimates::combined)
                        .takingAtLeast(1)
                        .trackingMarks();
            case "contains" -> Builtin.of(Type.BOOL, Searches::contains, any, any);
            case "distinct" ->
                Builtin.of(ANY_LIST, ListFunctions::distinct, Parameter.LIST).estimating(Estimates::list);
            case "element" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::element, any, number)
                        .estimating(Estimates::element)
                        .selecting();
            case "flatten" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::flatten, any).trackingMarks();
            case "index" -> Builtin.of(Type.NUMBER, Searches::index, any, any);
            case "length" ->
                Builtin.of(Type.NUMBER, ListFunctions::length, any.orUnknown()).selecting();
            case "matchkeys" ->
                Builtin.of(ANY_LIST, Searches::matchKeys, Parameter.LIST.partlyKnown(), Parameter.LIST, Parameter.LIST)
                        .estimating(Estimates::list);
            case "one" -> Builtin.of(Type.DYNAMIC, ListFunctions::one, any).estimating(Estimates::element);
            case "range" ->
                Builtin.of(Type.list(Type.NUMBER), Range::of, number).taking(1, 3);
            case "reverse" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::reverse, any)
                        .estimating(Estimates::reordered)
                        .trackingMarks();
            case "slice" ->
                Builtin.of(Type.DYNAMIC, ListFunctions::slice, any, number, number)
                        .estimating(Estimates::list)
                        .trackingMarks();
            case "sort" ->
                Builtin.of(Type.list(Type.STRING), ListFunctions::sort, Parameter.STRINGS)
                        .estimating(Estimates::reordered);
            default -> throw Functions.notInFamily(name);
        };
    }

    /** One element equal to {@code decisive} settles the result. A null counts as false. */
    private static Builtin quantifier(boolean decisive) {
        return Builtin.of(
                Type.BOOL,
                arguments -> {
                    Value list = arguments.get(0);
                    if (list.elements().stream()
                            .anyMatch(element -> element.isKnown() && element.equals(Value.of(true)) == decisive)) {
                        return Value.of(decisive);
                    }
                    return list.isWhollyKnown() ? Value.of(!decisive) : Value.unknownNotNull(Type.BOOL);
                },
                Parameter.of(Type.list(Type.BOOL)).partlyKnown());
    }

    /** A tuple if the model is one, and otherwise a list with the model's element type. */
    static Value like(Value model, List<Value> elements) {
        return model.type() instanceof Type.CollectionType type
                ? Value.list(type.element(), elements)
                : Value.tuple(elements);
    }

    private static boolean hasUnknownLength(Value value) {
        return value instanceof SetValue
                && !value.isWhollyKnown()
                && value.elements().size() > 1;
    }

    private static Value chunk(Arguments arguments) {
        Value list = arguments.get(0);
        int size = arguments.clampedInt(1);
        if (size < 0) {
            throw new FunctionException(1, "the size must not be negative");
        }
        int length = list.elements().size();
        int step = size == 0 ? length : Math.min(size, length);
        List<Value> chunks = new ArrayList<>();
        for (int start = 0; start < length; start += step) {
            chunks.add(like(list, list.elements().subList(start, Math.min(length, start + step))));
        }
        return Value.list(list.type(), chunks).markSensitiveIf(arguments.anyMarked());
    }

    private static Value coalesce(Arguments arguments) {
        Type type = Conversions.unify(
                        arguments.values().stream().map(Value::type).toList())
                .orElseThrow(() -> new FunctionException("all arguments must have the same type"));
        for (Value argument : arguments.values()) {
            Value value = Conversions.convert(argument, type);
            if (!value.isKnown()) {
                // If it turns out to be null or empty a later argument takes its place, so its refinement does not
                // hold.
                return Value.unknownNotNull(type);
            }
            if (!value.isNull() && !value.equals(Value.of(""))) {
                return value;
            }
        }
        throw new FunctionException("every argument is null or an empty string");
    }

    private static Value coalesceList(Arguments arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Value value = arguments.get(i);
            if (value.isKnown()
                    && !(value.type() instanceof Type.ListType)
                    && !(value.type() instanceof Type.TupleType)) {
                throw arguments.wrongType(i, "a list or tuple");
            }
        }
        return arguments.values().stream()
                .filter(value -> !value.isKnown()
                        || (!value.isNull() && !value.elements().isEmpty()))
                .findFirst()
                // If it turns out to be empty, a later argument of another type takes its place.
                .map(value -> value.isKnown() ? value : Estimates.same(arguments))
                .orElseThrow(() -> new FunctionException("every argument is null or empty"));
    }

    private static Value compact(Arguments arguments) {
        return Value.list(
                Type.STRING,
                arguments.get(0).elements().stream()
                        .filter(element ->
                                !element.isNull() && !element.asString().isEmpty())
                        .toList());
    }

    private static Value concat(Arguments arguments) {
        Optional<Type> listType = arguments.values().stream().allMatch(ListValue.class::isInstance)
                ? Conversions.unify(arguments.values().stream().map(Value::type).toList())
                : Optional.empty();
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            arguments
                    .limits()
                    .checkElements((long) elements.size() + arguments.ordered(i).size());
            elements.addAll(arguments.ordered(i));
        }
        return Conversions.convert(Value.tuple(elements), listType.orElse(Type.DYNAMIC))
                .markSensitiveIf(arguments.anyMarked());
    }

    private static Value distinct(Arguments arguments) {
        return like(
                arguments.get(0),
                List.copyOf(new LinkedHashSet<>(arguments.get(0).elements())));
    }

    private static Value element(Arguments arguments) {
        List<Value> elements = arguments.ordered(0);
        if (elements.isEmpty()) {
            throw new FunctionException(0, "the list is empty");
        }
        return elements.get(Math.floorMod(arguments.wholeLong(1), elements.size()))
                .markSensitiveIf(arguments.anyMarked());
    }

    private static Value flatten(Arguments arguments) {
        Deque<Value> pending = new ArrayDeque<>(arguments.sequence(0));
        List<Value> flat = new ArrayList<>();
        boolean sensitive = arguments.anyMarked();
        boolean known = !hasUnknownLength(arguments.get(0));
        while (!pending.isEmpty()) {
            Value value = pending.removeFirst();
            if (value instanceof SequenceValue) {
                value.elements().reversed().forEach(pending::addFirst);
                sensitive |= value.isSensitive();
                known &= !hasUnknownLength(value);
            } else if (!value.isKnown() && (Types.isDynamic(value.type()) || Types.isSequence(value.type()))) {
                sensitive |= value.isSensitive();
                known = false;
            } else {
                flat.add(value);
            }
        }
        return (known ? Value.tuple(flat) : Value.unknownNotNull(Type.DYNAMIC)).markSensitiveIf(sensitive);
    }

    private static Value length(Arguments arguments) {
        Value value = arguments.get(0);
        if (value.type().equals(Type.NUMBER) || value.type().equals(Type.BOOL)) {
            throw arguments.wrongType(0, "a string or a collection");
        }
        Value length = switch (value) {
            case StringValue string -> Value.of(Graphemes.count(string.value()));
            case UnknownValue unknown
            when unknown.type().equals(Type.STRING) ->
                Value.unknown(
                        Type.NUMBER,
                        Refinement.within(Bounds.atLeast(
                                Graphemes.count(unknown.refinement().prefix()))));
            default -> Value.unknown(Type.NUMBER, Refinement.within(Bounds.ofLength(value)));
        };
        return length.markSensitiveIf(value.isSensitive());
    }

    private static Value one(Arguments arguments) {
        List<Value> elements = arguments.sequence(0);
        Type type =
                arguments.get(0).type() instanceof Type.CollectionType collection ? collection.element() : Type.DYNAMIC;
        if (hasUnknownLength(arguments.get(0))) {
            return Value.unknown(type);
        }
        if (elements.size() > 1) {
            throw new FunctionException(0, "it must have no more than one element");
        }
        return elements.isEmpty() ? Value.nullOf(type) : elements.getFirst();
    }

    private static Value reverse(Arguments arguments) {
        List<Value> reversed = arguments.sequence(0).reversed();
        return (hasUnknownLength(arguments.get(0)) ? Estimates.reordered(arguments) : like(arguments.get(0), reversed))
                .markSensitiveIf(arguments.anyMarked());
    }

    private static Value slice(Arguments arguments) {
        List<Value> elements = arguments.ordered(0);
        int start = arguments.clampedInt(1);
        int end = arguments.clampedInt(2);
        if (end < 0 || end > elements.size()) {
            throw new FunctionException(2, "the end must be from 0 to the length of the list");
        }
        if (start < 0 || start > end) {
            throw new FunctionException(1, "the start must be from 0 to the end");
        }
        return like(arguments.get(0), elements.subList(start, end)).markSensitiveIf(arguments.anyMarked());
    }

    private static Value sort(Arguments arguments) {
        return Value.listOfStrings(
                arguments.strings(0).stream().sorted(Text::compare).toList());
    }
}
