package dev.slipway.configuration.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Input;
import dev.slipway.configuration.blocks.ModuleCall;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Works out the instances of a module, and the values of its variables in each. */
final class ModuleEvaluation {
    /** Each instance keeps a value for every declaration, so the limit on instances alone does not bound the memory. */
    private static final long MOST_DECLARATIONS = 2_000_000;

    private final Progress progress;
    private final Tally instances;
    private final Tally declarations = new Tally(MOST_DECLARATIONS, "declarations in all instances of modules");

    ModuleEvaluation(Progress progress) {
        this.progress = progress;
        this.instances = new Tally(progress.configuration.limits().instances(), "module instances");
    }

    void expand(ModuleCall call) {
        CallAddress address = call.address();
        Expansion expansion = new Expansion(call, call.repetition(), instances);
        declarations.release(address);
        Function<ModuleScope, Context> contexts = progress.contexts(call);
        Map<ModuleScope, List<ModuleScope>> known = new HashMap<>();
        List<ModuleScope> all = new ArrayList<>();
        try {
            progress.inEach(address.module(), caller -> {
                Optional<List<ModuleScope>> children =
                        expansion.in(contexts.apply(caller)).map(keys -> children(call, caller, keys));
                if (children.isEmpty() && !progress.rehearsal) {
                    throw expansion.unknown();
                }
                children.ifPresent(scopes -> known.put(caller, scopes));
                List<ModuleScope> added = children.orElseGet(() -> List.of(assumed(call, caller)));
                declarations.reserve(
                        address, BigDecimal.valueOf((long) added.size() * call.declarations()), "", call.range());
                all.addAll(added);
            });
        } catch (DiagnosticException e) {
            instances.release(address);
            declarations.release(address);
            if (progress.rehearsal) {
                progress.setInstances(address.called(), List.of());
            }
            throw e;
        }
        known.forEach((caller, children) -> caller.publish(call, children));
        progress.setInstances(address.called(), all);
    }

    void assign(Input input) {
        ModulePath module = input.address().module();
        if (module.isRoot()) {
            return;
        }
        Function<ModuleScope, Context> contexts =
                progress.contexts(input, CallAddress.of(module).module());
        Map<ModuleScope, Context> inCaller = new HashMap<>();
        // A long list that every instance is given is converted once, and stays one value.
        IdentityHashMap<Value, Value> converted = new IdentityHashMap<>();
        Variable variable = input.variable();
        Value fallback = requireNonNullElse(variable.defaultValue(), Value.unknown(variable.type()));
        progress.inEach(module, scope -> {
            Argument argument = input.value();
            Value given = argument == null
                    ? fallback
                    : inCaller.computeIfAbsent(requireNonNull(scope.caller), contexts)
                            .evaluate(argument, subject(scope, input));
            scope.publish(input.address(), converted.computeIfAbsent(given, value -> fit(input, value)));
        });
        progress.compareInstances(input.address());
        if (variable.sensitive() && converted.size() == 1) {
            converted.values().forEach(progress.secrets::addVariable);
        } else if (variable.sensitive()) {
            progress.instancesOf(module)
                    .forEach(scope -> progress.secrets.addVariable(scope.address, scope.value(input.address())));
        }
    }

    private Subject subject(ModuleScope scope, Input input) {
        return new Subject(
                () -> scope.address.prefix() + input.variable(),
                scope.symbols,
                !scope.key().equals(InstanceKey.NONE),
                progress.secretsOf(scope));
    }

    private Value fit(Input input, Value given) {
        Variable variable = input.variable();
        Argument argument = input.value();
        Value value = argument == null
                ? given
                : Variables.convert(
                        variable,
                        given,
                        argument.range(),
                        progress.configuration.limits(),
                        misfit -> argument.convertAsOlderForm(misfit, variable.type(), progress.warnings::add));
        return progress.purpose == Progress.Purpose.ANY_VARIABLES
                ? variable.anyValue()
                : value.markSensitiveIf(variable.sensitive());
    }

    private List<ModuleScope> children(ModuleCall call, ModuleScope caller, Map<InstanceKey, Map<String, Value>> keys) {
        List<ModuleScope> children = new ArrayList<>();
        keys.forEach((key, symbols) -> children.add(
                new ModuleScope(caller.address.child(call.address().name(), key), caller, symbols, caller.assumed)));
        if (!caller.assumed) {
            children.stream()
                    .flatMap(child -> progress.configuration.moves().leaving(child.address).stream())
                    .findFirst()
                    .ifPresent(move -> {
                        throw new DiagnosticException(move.stillDeclared());
                    });
        }
        return children;
    }

    private static ModuleScope assumed(ModuleCall call, ModuleScope caller) {
        return new ModuleScope(
                caller.address.child(call.address().name(), InstanceKey.NONE), caller, Expansion.ANY_INSTANCE, true);
    }
}
