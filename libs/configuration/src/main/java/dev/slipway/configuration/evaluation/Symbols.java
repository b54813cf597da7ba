package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The root names that the expressions of one node can use in one instance of a module. */
final class Symbols implements Scope {
    private final Map<String, Value> roots;
    private final Map<String, Value> managed = new HashMap<>();

    /** Takes the roots that are the same throughout the module. A dependency that is not published is unknown. */
    Symbols(Map<String, Value> constants, ModuleScope module, ModulePath path, List<Address> dependencies) {
        Map<String, Map<String, Value>> groups = new HashMap<>();
        Map<String, Map<String, Value>> resources = new HashMap<>();
        Map<String, Map<String, Value>> data = new HashMap<>();
        Map<String, List<String>> outputs = new HashMap<>();
        Set<String> wholeCalls = new HashSet<>();
        for (Address address : dependencies) {
            switch (address) {
                case VariableAddress variable -> put(groups, "var", address, module);
                case LocalAddress local -> put(groups, "local", address, module);
                case ResourceAddress resource ->
                    put(resource.mode() == Mode.DATA ? data : resources, resource.type(), address, module);
                case OutputAddress output ->
                    outputs.computeIfAbsent(output.module().calls().getLast(), call -> new ArrayList<>())
                            .add(output.name());
                case PartAddress part when part.kind() == PartAddress.Kind.COMPLETION -> wholeCalls.add(part.name());
                case PartAddress part -> {}
                case CallAddress call -> {}
            }
        }
        wholeCalls.forEach(call -> outputs.put(call, List.of()));
        outputs.forEach((call, names) -> groups.computeIfAbsent("module", root -> new HashMap<>())
                .put(call, module.valueOfCall(new CallAddress(path, call), names)));
        data.forEach((type, members) ->
                groups.computeIfAbsent("data", root -> new HashMap<>()).put(type, Value.object(members)));
        resources.forEach((type, members) -> managed.put(type, Value.object(members)));
        roots = new HashMap<>(managed);
        roots.putAll(constants);
        groups.forEach((root, members) -> roots.put(root, Value.object(members)));
    }

    @Override
    public Optional<Value> resolve(String name) {
        return name.equals("resource") ? Optional.of(Value.object(managed)) : Optional.ofNullable(roots.get(name));
    }

    /** A block as expressions see it: one object, a tuple by index, or an object by key. Gaps are unknown. */
    static Value valueOf(Repetition repetition, Map<InstanceKey, Value> instances) {
        return switch (repetition) {
            case Repetition.Single single -> instances.getOrDefault(InstanceKey.NONE, Value.unknown());
            case Repetition.Count count -> {
                List<Value> elements = new ArrayList<>();
                instances.forEach((key, value) -> {
                    if (key instanceof InstanceKey.Index(int index)) {
                        while (elements.size() <= index) {
                            elements.add(Value.unknown());
                        }
                        elements.set(index, value);
                    }
                });
                yield Value.tuple(elements);
            }
            case Repetition.ForEach forEach -> {
                Map<String, Value> elements = new HashMap<>();
                instances.forEach((key, value) -> {
                    if (key instanceof InstanceKey.Name(String name)) {
                        elements.put(name, value);
                    }
                });
                yield Value.object(elements);
            }
        };
    }

    private static void put(Map<String, Map<String, Value>> groups, String group, Address address, ModuleScope module) {
        groups.computeIfAbsent(group, name -> new HashMap<>()).put(address.name(), module.value(address));
    }
}
