package dev.slipway.gateway.tfstate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes a stack's state as a state file. */
public final class Export {
    /** The first release that had {@code terraform_data}. Terraform reads the states of older releases. */
    private static final String TERRAFORM_VERSION = "1.4.0";

    private Export() {}

    public static StateFile of(StackState state) {
        SortedMap<InstanceAddress, SortedMap<ObjectAddress, StoredResource>> byResource = new TreeMap<>();
        for (StoredResource stored : state.resources()) {
            ObjectAddress address = ObjectAddress.parse(stored.address());
            byResource
                    .computeIfAbsent(address.instance().withKey(InstanceKey.NONE), resource -> new TreeMap<>())
                    .put(address, stored);
        }
        Map<String, StateFile.Output> outputs = new TreeMap<>();
        state.outputs()
                .forEach((name, output) ->
                        outputs.put(name, new StateFile.Output(output.value(), output.type(), output.sensitive())));
        List<StateFile.Resource> resources = byResource.entrySet().stream()
                .map(entry -> resource(entry.getKey(), entry.getValue()))
                .toList();
        return new StateFile(StateFile.VERSION, TERRAFORM_VERSION, state.serial(), state.lineage(), outputs, resources);
    }

    private static StateFile.Resource resource(
            InstanceAddress address, SortedMap<ObjectAddress, StoredResource> objects) {
        List<String> providers = objects.values().stream()
                .map(object -> object.origin().providerConfiguration())
                .distinct()
                .toList();
        // Only OpenTofu reads a provider on an instance, and only it has providers with keys.
        boolean keyed = providers.stream().map(ProviderAddress::parse).anyMatch(ProviderAddress::isKeyed);
        return new StateFile.Resource(
                address.module().isRoot() ? null : address.module().toString(),
                "managed",
                address.type(),
                address.name(),
                keyed ? null : providers.getFirst(),
                objects.entrySet().stream()
                        .map(entry -> instance(entry.getKey(), entry.getValue(), keyed))
                        .toList());
    }

    private static StateFile.Instance instance(ObjectAddress address, StoredResource stored, boolean ownProvider) {
        JsonNode index = switch (address.instance().key()) {
            case InstanceKey.None none -> null;
            case InstanceKey.Index number -> IntNode.valueOf(number.value());
            case InstanceKey.Name name -> TextNode.valueOf(name.value());
        };
        ResourceOrigin origin = stored.origin();
        return new StateFile.Instance(
                index,
                stored.tainted() ? "tainted" : null,
                address.deposed(),
                ownProvider ? origin.providerConfiguration() : null,
                stored.object().schemaVersion(),
                stored.object().privateData().isEmpty() ? null : stored.object().privateData(),
                origin.dependencies().isEmpty() ? null : origin.dependencies(),
                null,
                origin.createBeforeDestroy(),
                Contents.fieldsOf(stored, address.instance().type()));
    }
}
