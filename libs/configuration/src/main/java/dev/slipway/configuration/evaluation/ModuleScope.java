package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.configuration.blocks.ModuleCall;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One instance of a module, and the values that have been worked out in it. */
final class ModuleScope {
    final ModuleInstance address;
    final @Nullable ModuleScope caller;

    /** The call's {@code count} or {@code each}, for the arguments of the module block. */
    final Map<String, Value> symbols;

    /** Whether it stands for instances that are not known yet. */
    final boolean assumed;

    private final Map<Address, Value> values = new HashMap<>();
    private final Map<Address, Called> calls = new HashMap<>();

    /** The instances of one module block, and its value for each choice of outputs that has been asked for. */
    private record Called(ModuleCall call, List<ModuleScope> instances, Map<List<String>, Value> views) {}

    ModuleScope(ModuleInstance address, @Nullable ModuleScope caller, Map<String, Value> symbols, boolean assumed) {
        this.address = address;
        this.caller = caller;
        this.symbols = symbols;
        this.assumed = assumed;
    }

    static ModuleScope root() {
        return new ModuleScope(ModuleInstance.ROOT, null, Map.of(), false);
    }

    InstanceKey key() {
        return address.isRoot() ? InstanceKey.NONE : address.steps().getLast().key();
    }

    boolean isRepeated() {
        return !key().equals(InstanceKey.NONE) || (caller != null && caller.isRepeated());
    }

    /** What has not been published is unknown. */
    Value value(Address of) {
        return values.getOrDefault(of, Value.unknown());
    }

    void publish(Address of, Value value) {
        values.put(of, value);
        Called called =
                of instanceof OutputAddress && caller != null ? caller.calls.get(CallAddress.of(of.module())) : null;
        if (called != null && !called.views().isEmpty()) {
            called.views().clear();
        }
    }

    void publish(ModuleCall call, List<ModuleScope> instances) {
        calls.put(call.address(), new Called(call, instances, new HashMap<>()));
    }

    /** A module as expressions see it, with just these outputs, or with all if none is named. */
    Value valueOfCall(CallAddress call, List<String> outputs) {
        Called called = calls.get(call);
        if (called == null) {
            return Value.unknown();
        }
        return called.views().computeIfAbsent(outputs, named -> {
            List<OutputAddress> shown = (named.isEmpty() ? called.call().outputs() : named)
                    .stream()
                            .map(name -> new OutputAddress(call.called(), name))
                            .toList();
            Map<InstanceKey, Value> instances = new HashMap<>();
            called.instances().forEach(instance -> instances.put(instance.key(), instance.objectOf(shown)));
            return Symbols.valueOf(called.call().repetition(), instances);
        });
    }

    private Value objectOf(List<OutputAddress> outputs) {
        return Value.object(outputs.stream().collect(Collectors.toMap(OutputAddress::name, this::value)));
    }
}
