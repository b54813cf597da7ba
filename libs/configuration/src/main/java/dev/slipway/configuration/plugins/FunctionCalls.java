package dev.slipway.configuration.plugins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.evaluation.Secrets;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.hcl.eval.ProviderFunctions;
import dev.slipway.hcl.function.FunctionException;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A run's calls of providers' functions. Only an executor can make one, so a call that has no answer yet gives an unknown
 * value and is left {@linkplain #takeOpen open}. Whatever was evaluated meanwhile has to be evaluated again.
 */
public final class FunctionCalls {
    private final Map<String, CallFunctions.Answer> answers = new HashMap<>();
    private final Map<Plugin, SortedMap<String, CallFunctions.Call>> open = new LinkedHashMap<>();
    private final Set<String> secrets = new TreeSet<>();
    private boolean possible;

    /** Says that the run's configuration has calls. */
    public void expect() {
        possible = true;
    }

    public boolean arePossible() {
        return possible;
    }

    public void answer(CallFunctions.Answer answer) {
        answers.put(answer.key(), answer);
    }

    public boolean anyOpen() {
        return !open.isEmpty();
    }

    /** The calls that found no answer since this was last asked. */
    public List<CallFunctions> takeOpen() {
        List<CallFunctions> taken = open.entrySet().stream()
                .map(entry -> new CallFunctions(
                        entry.getKey(), List.copyOf(entry.getValue().values())))
                .toList();
        open.clear();
        return taken;
    }

    /** The sensitive texts in the arguments so far. */
    public List<String> secrets() {
        return List.copyOf(secrets);
    }

    /** The functions that one module's expressions can call. */
    public ProviderFunctions in(Configuration configuration, ModulePath module) {
        return name -> FunctionName.parse(name)
                .flatMap(parsed -> configuration
                        .needs()
                        .functionProvider(module, parsed.provider())
                        .flatMap(configuration.plugins()::described)
                        .flatMap(described -> function(described, parsed.function())));
    }

    private Optional<Function<List<Value>, Value>> function(PluginChoices.Described described, String name) {
        return Optional.ofNullable(described.schema().functions().get(name))
                .map(signature -> arguments -> call(described.plugin(), name, signature, arguments)
                        .markSensitiveIf(arguments.stream().anyMatch(Value::containsSensitive)));
    }

    private Value call(Plugin plugin, String name, PluginSchema.Function signature, List<Value> given) {
        List<Value> arguments = convert(signature, given);
        Value unknown = Value.unknown(ValueJson.decodeType(signature.returns()));
        if (!arguments.stream().allMatch(Value::isWhollyKnown)) {
            return unknown;
        }
        List<String> encoded = arguments.stream()
                .map(argument -> ValueCodec.encode(argument.unmarkDeep()))
                .toList();
        String key = Digests.id(plugin.source(), name, String.join(",", encoded));
        CallFunctions.Answer answer = answers.get(key);
        if (answer == null) {
            arguments.forEach(argument -> secrets.addAll(Secrets.in(argument)));
            open.computeIfAbsent(plugin, any -> new TreeMap<>()).put(key, new CallFunctions.Call(key, name, encoded));
            return unknown;
        }
        if (answer.value() != null) {
            return ValueCodec.decode(answer.value());
        }
        String reason = arguments.stream().anyMatch(Value::containsSensitive)
                ? "the provider's reason is not shown, since an argument is sensitive"
                : requireNonNullElse(answer.error(), "no reason was given")
                        .strip()
                        .replaceFirst("\\.$", "");
        throw answer.argument() == null || answer.argument() < 0 || answer.argument() >= arguments.size()
                ? new FunctionException(reason)
                : new FunctionException(answer.argument(), reason);
    }

    private static List<Value> convert(PluginSchema.Function signature, List<Value> given) {
        int fixed = signature.parameters().size();
        if (given.size() < fixed || (given.size() > fixed && signature.variadic() == null)) {
            throw new FunctionException("it takes " + (signature.variadic() == null ? "" : "at least ") + fixed
                    + (fixed == 1 ? " argument" : " arguments") + ", but was given " + given.size());
        }
        List<Value> converted = new ArrayList<>();
        for (Value argument : given) {
            int position = converted.size();
            PluginSchema.Parameter parameter =
                    position < fixed ? signature.parameters().get(position) : requireNonNull(signature.variadic());
            if (argument.isNull() && !parameter.allowsNull()) {
                throw new FunctionException(position, "it must not be null");
            }
            try {
                converted.add(Conversions.convert(argument, ValueJson.decodeType(parameter.type())));
            } catch (ConversionException e) {
                throw new FunctionException(position, String.valueOf(e.getMessage()));
            }
        }
        return converted;
    }
}
