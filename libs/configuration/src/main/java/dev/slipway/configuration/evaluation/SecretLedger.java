package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Remembers which secret texts each part of an evaluation has seen. */
final class SecretLedger {
    /** Masking a shorter derived text, such as one digit of a secret, would garble all output. */
    private static final int SHORTEST_DERIVED = 4;

    private final Set<String> global = new HashSet<>();
    private final Map<ModuleInstance, Set<String>> byModule = new HashMap<>();
    private final Map<ResourceAddress, Set<String>> byResource = new HashMap<>();
    private final Map<InstanceAddress, Set<String>> byInstance = new HashMap<>();
    private final Map<ResourceAddress, Set<String>> snapshots = new HashMap<>();

    /** Records every string and number in the sensitive parts of a variable, however short, for all instances. */
    void addVariable(Value value) {
        if (value.containsSensitive()) {
            collect(value, global);
            snapshots.clear();
        }
    }

    /** The same, for what is in one instance of a module. */
    void addVariable(ModuleInstance module, Value value) {
        collect(value, byModule.computeIfAbsent(module, address -> new HashSet<>()));
    }

    static void collect(Value value, Set<String> texts) {
        if (!value.containsSensitive()) {
            return;
        }
        switch (value) {
            case StringValue text when !text.value().isEmpty() -> texts.add(text.value());
            case NumberValue number -> texts.add(Numbers.text(number.value()));
            case SequenceValue sequence ->
                sequence.elements().forEach(element -> collect(element.markSensitiveIf(value.isSensitive()), texts));
            case MappingValue mapping ->
                mapping.attributes()
                        .values()
                        .forEach(element -> collect(element.markSensitiveIf(value.isSensitive()), texts));
            default -> {}
        }
    }

    void add(ModuleInstance module, String text) {
        if (text.length() >= SHORTEST_DERIVED && !global.contains(text)) {
            byModule.computeIfAbsent(module, address -> new HashSet<>()).add(text);
        }
    }

    void addGlobal(String text) {
        if (text.length() >= SHORTEST_DERIVED && global.add(text)) {
            snapshots.clear();
        }
    }

    void add(ResourceAddress resource, String text) {
        if (text.length() >= SHORTEST_DERIVED
                && !global.contains(text)
                && byResource
                        .computeIfAbsent(resource, address -> new HashSet<>())
                        .add(text)) {
            snapshots.remove(resource);
        }
    }

    void add(InstanceAddress instance, String text) {
        if (text.length() >= SHORTEST_DERIVED) {
            addCredential(instance, text);
        }
    }

    void addCredential(InstanceAddress instance, String text) {
        if (!global.contains(text)
                && !byResource.getOrDefault(instance.resource(), Set.of()).contains(text)) {
            byInstance.computeIfAbsent(instance, address -> new HashSet<>()).add(text);
        }
    }

    Secrets of(InstanceAddress instance) {
        Set<String> shared = snapshots.computeIfAbsent(instance.resource(), resource -> {
            Set<String> texts = new HashSet<>(global);
            texts.addAll(byResource.getOrDefault(resource, Set.of()));
            return Collections.unmodifiableSet(texts);
        });
        Set<String> own = new HashSet<>(byInstance.getOrDefault(instance, Set.of()));
        for (int depth = 1; depth <= instance.module().steps().size(); depth++) {
            own.addAll(byModule.getOrDefault(instance.module().ancestor(depth), Set.of()));
        }
        return new Secrets(shared, Set.copyOf(own));
    }
}
