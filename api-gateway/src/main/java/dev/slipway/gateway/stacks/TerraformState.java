package dev.slipway.gateway.stacks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stack's state in Terraform's format, version 4. */
public record TerraformState(
        int version,
        String terraformVersion,
        long serial,
        String lineage,
        Map<String, OutputView> outputs,
        List<StateResource> resources) {
    /** The first release that had {@code terraform_data}. Terraform reads the states of older releases. */
    private static final String TERRAFORM_VERSION = "1.4.0";

    public record StateResource(
            String mode, String type, String name, String provider, List<StateInstance> instances) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record StateInstance(
            @Nullable JsonNode indexKey,
            @Nullable String status,
            long schemaVersion,
            Map<String, JsonNode> attributes,
            List<List<PathStep>> sensitiveAttributes,
            List<String> dependencies) {}

    public record PathStep(String type, String value) {}

    static TerraformState of(StackState state) {
        SortedMap<ResourceAddress, SortedMap<InstanceKey, StoredResource>> byResource = new TreeMap<>();
        for (StoredResource stored : state.resources()) {
            InstanceAddress address = InstanceAddress.parse(stored.address());
            byResource
                    .computeIfAbsent(address.resource(), resource -> new TreeMap<>())
                    .put(address.key(), stored);
        }
        List<StateResource> resources = byResource.entrySet().stream()
                .map(entry -> resource(entry.getKey(), entry.getValue()))
                .toList();
        return new TerraformState(4, TERRAFORM_VERSION, state.serial(), state.lineage(), state.outputs(), resources);
    }

    private static StateResource resource(ResourceAddress address, SortedMap<InstanceKey, StoredResource> instances) {
        ResourceSchema schema = BuiltInSchemas.of(address.type());
        return new StateResource(
                "managed",
                address.type(),
                address.name(),
                "provider[\"" + schema.provider() + "\"]",
                instances.entrySet().stream()
                        .map(entry -> instance(entry.getKey(), entry.getValue(), schema))
                        .toList());
    }

    private static StateInstance instance(InstanceKey key, StoredResource stored, ResourceSchema schema) {
        Map<String, JsonNode> attributes = new TreeMap<>();
        List<List<PathStep>> sensitive = new ArrayList<>();
        ValueCodec.decode(stored.object().attributes()).attributes().forEach((name, value) -> {
            attributes.put(
                    name,
                    attribute(
                            value, requireNonNull(schema.attributes().get(name)).type()));
            if (value.containsSensitive()) {
                sensitive.add(List.of(new PathStep("get_attr", name)));
            }
        });
        JsonNode index = switch (key) {
            case InstanceKey.None none -> null;
            case InstanceKey.Index number -> JsonNodeFactory.instance.numberNode(number.value());
            case InstanceKey.Name name -> JsonNodeFactory.instance.textNode(name.value());
        };
        return new StateInstance(
                index,
                stored.tainted() ? "tainted" : null,
                stored.object().schemaVersion(),
                attributes,
                sensitive,
                stored.origin().dependencies());
    }

    /** Where the schema allows any type, the format puts the value's own beside it. */
    private static JsonNode attribute(Value value, Type declared) {
        JsonNode json = Json.read(ValueJson.encode(value.unmarkDeep()), JsonNode.class);
        if (!declared.equals(Type.DYNAMIC) || value.type().equals(Type.DYNAMIC)) {
            return json;
        }
        ObjectNode typed = JsonNodeFactory.instance.objectNode();
        typed.set("value", json);
        typed.set("type", Json.read(ValueJson.encodeType(value.type()), JsonNode.class));
        return typed;
    }
}
