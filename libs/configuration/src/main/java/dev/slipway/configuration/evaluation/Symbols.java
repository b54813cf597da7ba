package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values that expressions can name. Each is built once, when it is published. */
final class Symbols {
    private final Map<String, Value> constants;
    private final Map<Address, Value> published = new HashMap<>();

    Symbols(Map<String, Value> variables, Workspace workspace) {
        Value here = Value.of(".");
        constants = Map.of(
                "var", Value.object(variables),
                "path", Value.object(Map.of("module", here, "root", here, "cwd", Value.of(workspace.directory()))),
                "terraform", Value.object(Map.of("workspace", Value.of("default"))));
    }

    void publish(Address address, Value value) {
        published.put(address, value);
    }

    /** The root names for an expression with these dependencies. One that is not published is unknown. */
    Map<String, Value> rootsFor(List<Address> dependencies) {
        Map<String, Map<String, Value>> groups = new HashMap<>();
        for (Address address : dependencies) {
            String root = address instanceof ResourceAddress resource ? resource.type() : "local";
            groups.computeIfAbsent(root, name -> new HashMap<>())
                    .put(address.name(), published.getOrDefault(address, Value.unknown()));
        }
        Map<String, Value> roots = new HashMap<>(constants);
        groups.forEach((root, members) -> roots.put(root, Value.object(members)));
        return roots;
    }

    /** A resource as expressions see it: one object, a tuple by index, or an object by key. Gaps are unknown. */
    static Value valueOf(Resource resource, Map<InstanceAddress, Value> instances) {
        return switch (resource.repetition()) {
            case Repetition.Single single ->
                instances.getOrDefault(resource.address().instance(InstanceKey.NONE), Value.unknown());
            case Repetition.Count count -> {
                List<Value> elements = new ArrayList<>();
                instances.forEach((address, value) -> {
                    if (address.key() instanceof InstanceKey.Index(int index)) {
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
                instances.forEach((address, value) -> {
                    if (address.key() instanceof InstanceKey.Name(String name)) {
                        elements.put(name, value);
                    }
                });
                yield Value.object(elements);
            }
        };
    }
}
