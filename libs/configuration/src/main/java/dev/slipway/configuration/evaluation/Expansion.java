package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.OwnReference;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the value of {@code count} or {@code for_each} into instances. */
final class Expansion {
    private final int limit;
    private final Map<ResourceAddress, Integer> sizes = new HashMap<>();
    private long total;

    Expansion(int limit) {
        this.limit = limit;
    }

    /** Gives nothing while the value is unknown. */
    Optional<List<Instance>> of(Resource resource, Function<Argument, Value> evaluate) {
        Optional<Map<InstanceKey, Map<String, Value>>> symbols = switch (resource.repetition()) {
            case Repetition.Single single -> {
                reserve(resource, BigDecimal.ONE, "", resource.range());
                yield Optional.of(Map.of(InstanceKey.NONE, Map.of()));
            }
            case Repetition.Count(Argument count) -> count(resource, evaluate.apply(count), count.range());
            case Repetition.ForEach(Argument forEach) -> forEach(resource, evaluate.apply(forEach), forEach.range());
        };
        return symbols.map(byKey -> {
            InstanceAddress first = namedByProvisioners(resource, byKey.keySet());
            return byKey.entrySet().stream()
                    .map(entry -> new Instance(resource, entry.getKey(), entry.getValue(), first))
                    .toList();
        });
    }

    /** Stands for every instance of a resource whose instances are not known. */
    static Instance placeholder(Resource resource) {
        Map<String, Value> symbols = new HashMap<>(countSymbol(Value.unknown(Type.NUMBER)));
        symbols.putAll(eachSymbol(Value.unknown(Type.STRING), Value.unknown()));
        return new Instance(resource, InstanceKey.NONE, symbols, null);
    }

    static DiagnosticException unknown(Resource resource) {
        Argument argument = switch (resource.repetition()) {
            case Repetition.Count(Argument count) -> count;
            case Repetition.ForEach(Argument forEach) -> forEach;
            case Repetition.Single single ->
                throw new IllegalArgumentException(resource.address() + " has one instance");
        };
        return invalid(
                argument.name(),
                "depends on values that are not known until apply, so the instances of " + resource.address()
                        + " cannot be planned. Derive it from variables or from the arguments of other resources",
                argument.range());
    }

    private Optional<Map<InstanceKey, Map<String, Value>>> count(Resource resource, Value value, SourceRange range) {
        Value number;
        try {
            number = Conversions.convert(value, Type.NUMBER);
        } catch (ConversionException e) {
            throw invalid("count", "must be a whole number: " + e.reason(), range);
        }
        if (!number.isKnown()) {
            return Optional.empty();
        }
        if (!(number instanceof NumberValue count)
                || !count.isWhole()
                || count.value().signum() < 0) {
            throw invalid("count", "must be a whole number, zero or more, but it is " + number, range);
        }
        reserve(resource, count.value(), " (count is " + count + ")", range);
        Map<InstanceKey, Map<String, Value>> symbols = new LinkedHashMap<>();
        IntStream.range(0, count.asInt())
                .forEach(index -> symbols.put(InstanceKey.of(index), countSymbol(Value.of(index))));
        return Optional.of(symbols);
    }

    private Optional<Map<InstanceKey, Map<String, Value>>> forEach(Resource resource, Value value, SourceRange range) {
        checkForEach(value, range);
        if (!value.isKnown() || (value instanceof SetValue && !value.isWhollyKnown())) {
            return Optional.empty();
        }
        Map<String, Value> elements = value instanceof SetValue set ? members(set, range) : value.attributes();
        reserve(
                resource,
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

    private void reserve(Resource resource, BigDecimal size, String cause, SourceRange range) {
        long others = total - sizes.getOrDefault(resource.address(), 0);
        if (size.compareTo(BigDecimal.valueOf(limit - others)) > 0) {
            throw DiagnosticException.error(
                    "Too many instances",
                    resource.address() + cause + " takes the stack past the limit of " + limit + " resource instances.",
                    range);
        }
        sizes.put(resource.address(), size.intValue());
        total = others + size.intValue();
    }

    /** As in Terraform, the instances may all wait for one of their number, but not for each other. */
    private static @Nullable InstanceAddress namedByProvisioners(Resource resource, Set<InstanceKey> keys) {
        InstanceKey named = null;
        for (OwnReference reference : resource.ownReferences()) {
            boolean any = reference.key().equals(InstanceKey.NONE);
            if (!any && !keys.isEmpty() && !keys.contains(reference.key())) {
                throw DiagnosticException.error(
                        "Invalid index",
                        "There is no " + resource.address().instance(reference.key()) + ".",
                        reference.range());
            }
            if (keys.size() > 1 && (any || (named != null && !named.equals(reference.key())))) {
                throw DiagnosticException.error(
                        "Dependency cycle",
                        "This makes the instances of " + resource.address() + " wait for each other. Use self for a"
                                + " provisioner's own instance, or move the provisioner to a resource of its own.",
                        reference.range());
            }
            named = reference.key();
        }
        return named == null || keys.size() < 2 ? null : resource.address().instance(named);
    }

    private static Map<String, Value> countSymbol(Value index) {
        return Map.of("count", Value.object(Map.of("index", index)));
    }

    private static Map<String, Value> eachSymbol(Value key, Value value) {
        return Map.of("each", Value.object(Map.of("key", key, "value", value)));
    }

    private static DiagnosticException invalid(String argument, String fault, SourceRange range) {
        return DiagnosticException.error("Invalid " + argument, argument + " " + fault + ".", range);
    }
}
