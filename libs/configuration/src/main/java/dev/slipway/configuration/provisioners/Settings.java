package dev.slipway.configuration.provisioners;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The evaluated arguments of one block. The accessors give nothing for an argument that is absent, null or unknown, so
 * one piece of code checks a block at plan time and reads it at apply time.
 */
public final class Settings {
    private final Map<String, Argument> arguments = new HashMap<>();
    private final Map<String, Value> values = new HashMap<>();
    private final SourceRange blockRange;
    private final Problems problems;

    public Settings(SourceRange blockRange, Problems problems) {
        this.blockRange = blockRange;
        this.problems = problems;
    }

    /** Takes a value that already has the argument's type. */
    public void put(Argument argument, Value value) {
        arguments.put(argument.name(), argument);
        values.put(argument.name(), value);
    }

    Optional<Argument> argument(String name) {
        return Optional.ofNullable(arguments.get(name));
    }

    Value value(String name) {
        return values.getOrDefault(name, Value.nullValue());
    }

    Optional<Value> known(String name) {
        return Optional.of(value(name)).filter(value -> value.isKnown() && !value.isNull());
    }

    /** An empty string counts as unset. */
    Optional<String> text(String name) {
        return known(name).map(Value::asString).filter(text -> !text.isEmpty());
    }

    Optional<Boolean> flag(String name) {
        return known(name).map(Value::asBoolean);
    }

    Duration duration(String name, Duration fallback) {
        Optional<String> text = text(name);
        Optional<Duration> duration = text.flatMap(Durations::parse).filter(Duration::isPositive);
        if (text.isPresent() && duration.isEmpty()) {
            reject(
                    name,
                    "Invalid duration",
                    "\"" + name
                            + "\" must be a positive duration with a unit, such as \"30s\", \"5m\" or \"1h30m\", but it is "
                            + value(name) + ".");
        }
        return duration.orElse(fallback);
    }

    /** One of some words, of which the first is the default. */
    String choice(String name, List<String> words) {
        String given = text(name).orElse(words.getFirst());
        if (words.contains(given)) {
            return given;
        }
        reject(
                name,
                "Invalid value for \"" + name + "\"",
                name + " = " + value(name) + " is not one of " + String.join(", ", words) + "."
                        + (value(name).isSensitive() ? "" : Suggestions.didYouMean(given, words)));
        return words.getFirst();
    }

    /** A whole number within bounds. */
    Optional<Integer> number(String name, int least, int most) {
        if (!(value(name) instanceof NumberValue number)) {
            return Optional.empty();
        }
        if (number.isWhole()
                && number.value().compareTo(BigDecimal.valueOf(least)) >= 0
                && number.value().compareTo(BigDecimal.valueOf(most)) <= 0) {
            return Optional.of(number.asInt());
        }
        reject(
                name,
                "Invalid value for \"" + name + "\"",
                "It must be a whole number from " + least + " to " + most + ", but it is " + number + ".");
        return Optional.empty();
    }

    /** A map of variables. As in Terraform, a null one is left out. */
    Map<String, String> environment(String name, Predicate<String> isName, String rule) {
        Map<String, String> variables = new TreeMap<>();
        known(name).map(Value::attributes).orElse(Map.of()).forEach((variable, value) -> {
            if (!isName.test(variable)) {
                reject(name, "Invalid environment", rule);
            } else if (value.isKnown() && !value.isNull()) {
                variables.put(variable, value.asString());
            }
        });
        return variables;
    }

    public boolean areKnown(Collection<String> names) {
        return names.stream().allMatch(name -> value(name).isWhollyKnown());
    }

    void requireExactlyOne(List<String> names) {
        List<String> set =
                names.stream().filter(name -> known(name).isPresent()).toList();
        String rule = "Set exactly one of " + String.join(", ", names) + ".";
        if (set.size() > 1) {
            reject(
                    set.getLast(),
                    "Conflicting arguments",
                    rule + " This block sets " + String.join(" and ", set) + ".");
        } else if (names.stream().allMatch(name -> value(name).isNull())) {
            problems.error("Missing argument", rule, blockRange);
        }
    }

    void reject(String name, String summary, String detail) {
        problems.error(summary, detail, rangeOf(name));
    }

    void report(Diagnostic diagnostic) {
        problems.add(diagnostic);
    }

    SourceRange rangeOf(String name) {
        return argument(name).map(Argument::range).orElse(blockRange);
    }

    /** The place of one element if the list is written out, and otherwise of the whole argument. */
    SourceRange rangeOf(String name, int index) {
        return argument(name).map(Argument::expression).orElse(null) instanceof Expression.TupleConstructor tuple
                        && index < tuple.elements().size()
                ? tuple.elements().get(index).range()
                : rangeOf(name);
    }
}
