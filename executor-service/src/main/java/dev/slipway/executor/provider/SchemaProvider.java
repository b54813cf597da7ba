package dev.slipway.executor.provider;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.executor.provider.Provider.Planned;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A provider of built-in types, which takes no arguments. It does all that follows from their schemas. */
public final class SchemaProvider implements Provider {
    private final Map<String, BuiltInType> types;
    private final Map<String, BuiltInDataSource> dataSources;
    private final Map<String, ResourceSchema> schemas;

    public SchemaProvider(Map<String, BuiltInType> types, Map<String, BuiltInDataSource> dataSources) {
        this.types = types;
        this.dataSources = dataSources;
        this.schemas = types.keySet().stream().collect(Collectors.toMap(type -> type, BuiltInSchemas::of));
    }

    @Override
    public Map<String, ResourceSchema> schema() {
        return schemas;
    }

    @Override
    public Provider configure(Value configuration) {
        if (!configuration.attributes().isEmpty()) {
            throw new ProviderException("invalid_configuration", "This provider takes no arguments.");
        }
        return this;
    }

    @Override
    public void validate(String type, Value configuration) {
        check(type, schemaOf(type), configuration);
    }

    @Override
    public Instance upgradeState(String type, long schemaVersion, Instance stored) {
        if (schemaVersion > schemaOf(type).version()) {
            throw new ProviderException("newer_state", "This " + type + " was stored by a newer release of Slipway.");
        }
        Map<String, Value> attributes = complete(schemaOf(type), stored.attributes());
        logic(type).upgrade(attributes);
        return new Instance(object(schemaOf(type), attributes), stored.privateData());
    }

    @Override
    public Planned plan(String type, @Nullable Instance prior, Value configuration) {
        Map<String, Value> attributes = complete(schemaOf(type), configuration);
        List<String> replacing = logic(type).plan(prior == null ? null : prior.attributes(), attributes);
        return new Planned(object(schemaOf(type), attributes), replacing);
    }

    @Override
    public Optional<Instance> apply(
            String type, @Nullable Instance prior, @Nullable Value planned, String clientToken) {
        if (planned == null) {
            logic(type).delete(requireNonNull(prior).attributes());
            return Optional.empty();
        }
        Map<String, Value> attributes = new HashMap<>(planned.attributes());
        if (prior == null) {
            logic(type).create(attributes, clientToken);
        } else {
            logic(type).update(attributes);
        }
        return Optional.of(new Instance(object(schemaOf(type), attributes), ""));
    }

    @Override
    public Optional<Instance> read(String type, Instance prior) {
        return logic(type).read(prior.attributes()).map(now -> new Instance(now, prior.privateData()));
    }

    @Override
    public Instance importResource(String type, String id) {
        if (!logic(type).importable()) {
            throw new ProviderException("import_unsupported", "A " + type + " cannot be imported.");
        }
        ResourceSchema schema = schemaOf(type);
        return new Instance(object(schema, complete(schema, Value.object(Map.of("id", Value.of(id))))), "");
    }

    @Override
    public Value readDataSource(String type, Value configuration) {
        BuiltInDataSource source = dataSources.get(type);
        if (source == null) {
            throw new ProviderException("unknown_type", "This executor has no data source " + type + ".");
        }
        ResourceSchema schema = BuiltInSchemas.findData(type).orElseThrow();
        check(type, schema, configuration);
        Map<String, Value> attributes = complete(schema, configuration);
        source.read(attributes);
        return object(schema, attributes);
    }

    private BuiltInType logic(String type) {
        return requireNonNull(types.get(type));
    }

    private ResourceSchema schemaOf(String type) {
        return requireNonNull(schemas.get(type));
    }

    /** Throws for a configuration that its schema does not allow. */
    public static void check(String type, ResourceSchema schema, Value configuration) {
        configuration.attributes().forEach((name, value) -> {
            AttributeSchema attribute = schema.attributes().get(name);
            if (attribute == null
                    ? !schema.block().blocks().containsKey(name)
                    : !(attribute.isArgument() || value.isNull())) {
                throw new ProviderException("invalid_configuration", type + " has no argument \"" + name + "\".");
            }
        });
        List<ArgumentRules.Violation> violations = ArgumentRules.check(schema, configuration);
        if (!violations.isEmpty()) {
            throw new ProviderException(
                    "invalid_configuration",
                    violations.stream().map(ArgumentRules.Violation::detail).collect(Collectors.joining(" ")));
        }
    }

    private static Map<String, Value> complete(ResourceSchema schema, Value given) {
        Map<String, Value> attributes = new HashMap<>(given.attributes());
        schema.attributes().forEach((name, attribute) -> attributes.putIfAbsent(name, Value.nullOf(attribute.type())));
        return attributes;
    }

    /**
     * Gives what the schema calls sensitive its mark, unless it is null. Releases of Terraform differ in which of these
     * marks they store, and that must not look like a change.
     */
    private static Value object(ResourceSchema schema, Map<String, Value> attributes) {
        Map<String, Value> known = new HashMap<>();
        schema.attributes().forEach((name, attribute) -> {
            Value value = requireNonNull(attributes.get(name));
            known.put(name, attribute.sensitive() ? value.withSensitive(!value.isNull()) : value);
        });
        return Value.object(known);
    }
}
