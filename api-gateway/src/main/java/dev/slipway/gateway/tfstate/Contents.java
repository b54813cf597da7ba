package dev.slipway.gateway.tfstate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.SensitivePaths;
import dev.slipway.configuration.state.StoredForms;
import dev.slipway.configuration.state.TypedJson;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An object's attributes, between a state file's fields and the form in which a stack stores them. */
public final class Contents {
    static final String FLAT = "attributes_flat";

    private static final String ATTRIBUTES = "attributes";
    private static final String SENSITIVE = "sensitive_attributes";

    private static final String OUTPUT = "output";

    private Contents() {}

    /** The attributes with their sensitive marks, for showing and comparing. */
    public static Value of(StoredResource resource) {
        return ValueCodec.decode(
                (isBuiltIn(resource) ? resource.object() : StoredForms.ofPlugin(resource.object())).attributes());
    }

    /** Throws {@link IllegalArgumentException} if the fields do not fit the schema. */
    private static String ofBuiltIn(Map<String, JsonNode> fields, ResourceSchema schema) {
        JsonNode json = isFlat(fields) ? FlatAttributes.nest(attributes(fields), schema.type()) : attributes(fields);
        // A cloud's own provider stores much that no configuration here can name, and reads it again after a pull.
        Value value = TypedJson.read(schema.isCloud() ? TypedJson.pruned(json, schema.type()) : json, schema.type());
        Map<String, Value> attributes = new HashMap<>(
                SensitivePaths.mark(value, field(fields, SENSITIVE)).attributes());
        // Older releases left out the marks that the schema implies, and Slipway puts none on a null.
        schema.attributes()
                .forEach((name, attribute) -> attributes.computeIfPresent(
                        name, (same, part) -> attribute.sensitive() ? part.withSensitive(!part.isNull()) : part));
        if (schema.equals(BuiltInSchemas.TERRAFORM_DATA)) {
            // Slipway keeps the output as secret as the input, and Terraform does not.
            Value input = requireNonNull(attributes.get("input"));
            attributes.computeIfPresent(
                    OUTPUT,
                    (name, output) -> output.equals(input) ? input : output.markSensitiveIf(input.containsSensitive()));
        }
        return ValueCodec.encode(dev.slipway.hcl.value.Limits.DEFAULT.check(Value.object(attributes)));
    }

    /** Throws {@link IllegalArgumentException} for fields that do not fit the schema, or that could not be read later. */
    static ResourceObject of(StateFile.Instance instance, Optional<ResourceSchema> builtIn) {
        String fields = Json.text(new TreeMap<>(instance.content()));
        String privateData = requireNonNullElse(instance.privateData(), "");
        // The fields stay until a built-in provider has read the object, since its block may turn out to need the
        // plugin.
        return builtIn.map(schema -> new ResourceObject(
                        ofBuiltIn(instance.content(), schema),
                        instance.schemaVersion(),
                        privateData,
                        schema.equals(BuiltInSchemas.TERRAFORM_DATA) ? null : fields))
                .orElseGet(() -> StoredForms.pushed(fields, instance.schemaVersion(), privateData));
    }

    /** Whether a state file would say the same of both. */
    public static boolean same(StoredResource stored, StoredResource pushed, String type) {
        ResourceObject one = stored.object();
        ResourceObject other = pushed.object();
        if (one.schemaVersion() != other.schemaVersion() || !one.privateData().equals(other.privateData())) {
            return false;
        }
        return isBuiltIn(stored)
                ? isBuiltIn(pushed) && fieldsOf(stored, type).equals(fieldsOf(pushed, type))
                : Json.text(fieldsOf(stored, type)).equals(other.stateFields());
    }

    static Map<String, JsonNode> fieldsOf(StoredResource resource, String type) {
        if (!isBuiltIn(resource)) {
            Map<String, JsonNode> fields = fields(requireNonNullElse(
                    resource.object().stateFields(), resource.object().attributes()));
            if (resource.origin().plugin() != null) {
                fields.put(SENSITIVE, SensitivePaths.of(of(resource)));
            }
            return fields;
        }
        ResourceSchema schema = BuiltInSchemas.of(type);
        Map<String, Value> attributes = new HashMap<>(of(resource).attributes());
        schema.attributes()
                .forEach((name, attribute) ->
                        attributes.computeIfPresent(name, (same, part) -> part.markSensitiveIf(attribute.sensitive())));
        if (schema.equals(BuiltInSchemas.TERRAFORM_DATA)) {
            // Terraform would plan an update to take these marks away.
            attributes.computeIfPresent(OUTPUT, (name, output) -> output.unmarkDeep());
        }
        if (type.equals("aws_key_pair")) {
            // Terraform's provider stores the key without its line end, and would replace one that has it.
            attributes.computeIfPresent(
                    "public_key",
                    (name, key) -> key.isNull()
                            ? key
                            : Value.of(key.asString().strip()).markSensitiveIf(key.isSensitive()));
        }
        Value value = Value.object(attributes);
        return new TreeMap<>(
                Map.of(ATTRIBUTES, TypedJson.write(value, schema.type()), SENSITIVE, SensitivePaths.of(value)));
    }

    private static boolean isBuiltIn(StoredResource resource) {
        return !resource.origin().byPlugin();
    }

    private static boolean isFlat(Map<String, JsonNode> fields) {
        return field(fields, ATTRIBUTES).isNull();
    }

    private static JsonNode attributes(Map<String, JsonNode> fields) {
        JsonNode json = field(fields, isFlat(fields) ? FLAT : ATTRIBUTES);
        if (!json.isObject()) {
            throw new IllegalArgumentException("it has no attributes");
        }
        return json;
    }

    private static JsonNode field(Map<String, JsonNode> fields, String name) {
        return requireNonNullElse(fields.get(name), NullNode.getInstance());
    }

    private static Map<String, JsonNode> fields(String stored) {
        try {
            return StateFiles.MAPPER.readValue(stored, new TypeReference<TreeMap<String, JsonNode>>() {});
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
