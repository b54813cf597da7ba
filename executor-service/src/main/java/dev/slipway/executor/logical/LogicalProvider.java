package dev.slipway.executor.logical;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider of one {@link LogicalType}. It takes no arguments, and what it has stored is all that there is to read. */
final class LogicalProvider implements Provider {
    private static final String ID = "id";

    private final Map<String, ResourceSchema> schemas;
    private final ResourceSchema schema;
    private final LogicalType logic;

    LogicalProvider(String type, LogicalType logic) {
        this.schema = BuiltInSchemas.of(type);
        this.schemas = Map.of(type, schema);
        this.logic = logic;
    }

    @Override
    public Map<String, ResourceSchema> schema() {
        return schemas;
    }

    @Override
    public Provider configure(Value configuration) {
        if (!configuration.attributes().isEmpty()) {
            throw new ProviderException(
                    "invalid_configuration", "The provider " + schema.provider() + " takes no arguments.");
        }
        return this;
    }

    @Override
    public void validate(String type, Value configuration) {
        configuration.attributes().forEach((name, value) -> {
            AttributeSchema attribute = schema.attributes().get(name);
            if (attribute == null || !(attribute.isArgument() || value.isNull())) {
                throw new ProviderException("invalid_configuration", type + " has no argument \"" + name + "\".");
            }
        });
    }

    @Override
    public Instance upgradeState(String type, long schemaVersion, Instance stored) {
        if (schemaVersion > schema.version()) {
            throw new ProviderException("newer_state", "This " + type + " was stored by a newer release of Slipway.");
        }
        return stored;
    }

    @Override
    public Planned plan(String type, @Nullable Instance prior, Value configuration) {
        Map<String, Value> attributes = new HashMap<>(configuration.attributes());
        Value before = prior == null ? null : prior.attributes();
        attributes.put(
                ID,
                before == null
                        ? Value.unknown(Type.STRING)
                        : before.attribute(ID).orElseThrow());
        logic.plan(before, attributes);
        String trigger = logic.trigger();
        boolean triggered = before != null && !before.attribute(trigger).equals(configuration.attribute(trigger));
        return new Planned(Value.object(attributes), triggered ? List.of(trigger) : List.of());
    }

    @Override
    public Optional<Instance> apply(
            String type, @Nullable Instance prior, @Nullable Value planned, String clientToken) {
        if (planned == null) {
            return Optional.empty();
        }
        Map<String, Value> attributes = new HashMap<>(planned.attributes());
        if (prior == null) {
            attributes.put(ID, Value.of(logic.id(Digests.sha256(clientToken.getBytes(UTF_8)))));
        }
        logic.apply(attributes);
        return Optional.of(new Instance(Value.object(attributes), ""));
    }

    @Override
    public Optional<Instance> read(String type, Instance prior) {
        return Optional.of(prior);
    }

    @Override
    public Instance importResource(String type, String id) {
        Map<String, Value> attributes = new HashMap<>();
        schema.attributes().forEach((name, attribute) -> attributes.put(name, Value.nullOf(attribute.type())));
        attributes.put(ID, Value.of(id));
        return new Instance(Value.object(attributes), "");
    }

    @Override
    public Value readDataSource(String type, Value configuration) {
        throw new ProviderException(
                "unknown_type", "The provider " + schema.provider() + " has no data source " + type + ".");
    }
}
