package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.Bounds;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Evaluates attribute access, indexes and splats. */
final class Traversals {
    private static final String INVALID_INDEX = "Invalid index";
    private static final String UNSUPPORTED_ATTRIBUTE = "Unsupported attribute";

    /** A look-up inside {@code try()} may miss once per instance, and must not search a fleet for a suggestion. */
    private static final int MOST_CANDIDATES = 200;

    private final Evaluation evaluation;
    private final Scope scope;

    private Traversals(Evaluation evaluation, Scope scope) {
        this.evaluation = evaluation;
        this.scope = scope;
    }

    static Value evaluate(Evaluation evaluation, Expression.Traversal traversal, Scope scope) {
        return new Traversals(evaluation, scope)
                .follow(evaluation.evaluate(traversal.source(), scope), traversal.steps());
    }

    private Value follow(Value start, List<Step> steps) {
        Value value = start;
        for (Step step : steps) {
            Value next = switch (step) {
                case Step.GetAttribute attribute -> attribute(value, attribute);
                case Step.Index index -> index(value, evaluation.evaluate(index.key(), scope), index.range());
                case Step.Splat splat -> splat(value, splat);
            };
            value = next.markSensitiveIf(value.isSensitive());
        }
        return value;
    }

    private Value attribute(Value target, Step.GetAttribute step) {
        if (target.isNull()) {
            throw DiagnosticException.error(
                    "Attempt to get attribute from null value",
                    "This value is null, so it has no attribute \"" + step.name() + "\".",
                    step.range());
        }
        if (target instanceof MappingValue || Types.isMapping(target.type())) {
            return named(target, Value.of(step.name()), UNSUPPORTED_ATTRIBUTE, step.range());
        }
        if (Types.isDynamic(target.type())) {
            return Value.unknown();
        }
        String hint = Types.isSequence(target.type())
                ? " To read it from every element, write [*]." + step.name()
                        + "; to read it from one, give an index first."
                : "";
        throw DiagnosticException.error(
                UNSUPPORTED_ATTRIBUTE,
                "A " + target.type().friendlyName() + " has no attribute \"" + step.name() + "\"." + hint,
                step.range());
    }

    private Value index(Value target, Value key, SourceRange range) {
        if (target.isNull()) {
            throw DiagnosticException.error(
                    "Attempt to index null value", "This value is null, so it has no elements.", range);
        }
        Value element;
        if (target instanceof MappingValue || Types.isMapping(target.type())) {
            element = named(
                    target,
                    Evaluation.require(key, Type.STRING, INVALID_INDEX, "The key", range),
                    INVALID_INDEX,
                    range);
        } else if (target.type() instanceof Type.ListType || target.type() instanceof Type.TupleType) {
            element =
                    positioned(target, Evaluation.require(key, Type.NUMBER, INVALID_INDEX, "The index", range), range);
        } else if (Types.isDynamic(target.type())) {
            element = Value.unknown();
        } else {
            String hint = target.type() instanceof Type.SetType
                    ? " Convert it with tolist(), or go through it with \"for\"."
                    : "";
            throw DiagnosticException.error(
                    INVALID_INDEX, "A " + target.type().friendlyName() + " cannot be indexed." + hint, range);
        }
        return element.markSensitiveIf(key.isSensitive());
    }

    private Value named(Value target, Value key, String summary, SourceRange range) {
        if (!key.isKnown() || (!target.isKnown() && target.type() instanceof Type.MapType)) {
            return unknownElement(target);
        }
        String name = key.asString();
        Set<String> names;
        if (!target.isKnown() && target.type() instanceof Type.ObjectType object) {
            Type type = object.attributes().get(name);
            if (type != null) {
                return Value.unknown(type);
            }
            names = object.attributes().keySet();
        } else {
            Value found = target.attributes().get(name);
            if (found != null) {
                return found;
            }
            names = target.attributes().keySet();
        }
        Secrecy secrecy = evaluation.secrecy();
        boolean suggest = secrecy.mayShow(key) && secrecy.mayShow(target) && names.size() <= MOST_CANDIDATES;
        String shown = secrecy.mayShow(key) || summary.equals(UNSUPPORTED_ATTRIBUTE)
                ? key.toString()
                : ValueFormatter.SENSITIVE;
        throw DiagnosticException.error(
                summary,
                (target instanceof MapValue
                                ? "This map has no element with the key "
                                : "This object has no attribute named ")
                        + shown + "." + (suggest ? Suggestions.didYouMean(name, names) : ""),
                range);
    }

    private Value positioned(Value target, Value key, SourceRange range) {
        if (!key.isKnown() || (!target.isKnown() && target.type() instanceof Type.ListType)) {
            return unknownElement(target);
        }
        List<Type> types = target.type() instanceof Type.TupleType tuple ? tuple.elements() : List.of();
        int length = target.isKnown() ? target.elements().size() : types.size();
        BigDecimal position = key.asNumber();
        if (position.scale() > 0 || position.signum() < 0) {
            throw DiagnosticException.error(INVALID_INDEX, "An index must be a whole number, and not negative.", range);
        }
        if (position.compareTo(BigDecimal.valueOf(length)) >= 0) {
            boolean show =
                    evaluation.secrecy().mayShow(key) && evaluation.secrecy().mayShow(target);
            throw DiagnosticException.error(
                    INVALID_INDEX,
                    show
                            ? "There is no element " + key + ": the length is " + length + "."
                            : "The index is past the last element.",
                    range);
        }
        return target.isKnown() ? target.elements().get(key.asInt()) : Value.unknown(types.get(key.asInt()));
    }

    private static Value unknownElement(Value target) {
        return Value.unknown(
                target.type() instanceof Type.CollectionType collection ? collection.element() : Type.DYNAMIC);
    }

    private Value splat(Value source, Step.Splat splat) {
        boolean sequence = Types.isSequence(source.type());
        if (source.isNull()) {
            if (sequence) {
                throw DiagnosticException.error(
                        "Splat of null value",
                        "A splat cannot be applied to a null list, set or tuple.",
                        splat.range());
            }
            return Value.tuple(List.of());
        }
        if (!source.isKnown()
                && (sequence
                        || Types.isDynamic(source.type())
                        || !Refinement.of(source).notNull())) {
            return unknownSplat(source, splat);
        }
        List<Value> elements = sequence ? source.elements() : List.of(source);
        evaluation.spend(elements.size());
        List<Value> results = new ArrayList<>(elements.size());
        for (Value element : elements) {
            // The mark goes in to keep secrets out of errors, and the result as a whole is marked again.
            Value result = each(element.markSensitiveIf(source.isSensitive()), splat);
            results.add(source.isSensitive() && !element.containsSensitive() ? result.unmark() : result);
        }
        if (!sequence || !(source.type() instanceof Type.CollectionType collection)) {
            return Value.tuple(results);
        }
        Type type = results.isEmpty()
                ? typeAfter(collection.element(), splat)
                : results.getFirst().type();
        return results.stream().allMatch(result -> result.type().equals(type))
                ? Value.list(type, results)
                : Value.tuple(results);
    }

    private Value unknownSplat(Value source, Step.Splat splat) {
        return switch (source.type()) {
            case Type.TupleType tuple ->
                Value.unknownNotNull(Type.tuple(tuple.elements().stream()
                        .map(element -> typeAfter(element, splat))
                        .toList()));
            case Type.CollectionType collection
            when Types.isSequence(collection) ->
                Value.unknown(
                        Type.list(typeAfter(collection.element(), splat)), Refinement.within(Bounds.ofLength(source)));
            // It may turn out to be null, so even the length is unknown.
            default -> Value.unknown();
        };
    }

    private Type typeAfter(Type element, Step.Splat splat) {
        return each(Value.unknown(element), splat).type();
    }

    private Value each(Value element, Step.Splat splat) {
        return evaluation.nested(() -> follow(element, splat.each()));
    }
}
