package dev.slipway.configuration.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.Optional;

/** The forms in which a stack has held the objects that a plugin is to manage. */
public final class StoredForms {
    private StoredForms() {}

    /** With encoded attributes and a state file's fields, whoever stored it. */
    public static ResourceObject of(StoredResource stored, String type) {
        ResourceObject object = stored.object();
        if (stored.origin().byPlugin() || object.stateFields() != null) {
            return ofPlugin(object);
        }
        String fields = StateFields.of(
                ValueCodec.decode(object.attributes()), BuiltInSchemas.of(type).type());
        return new ResourceObject(object.attributes(), object.schemaVersion(), object.privateData(), fields);
    }

    /** Earlier releases kept the fields of a plugin's object in place of its attributes. */
    public static ResourceObject ofPlugin(ResourceObject object) {
        return object.stateFields() == null
                ? pushed(object.attributes(), object.schemaVersion(), object.privateData())
                : object;
    }

    /** Its attributes have no types yet. Throws {@link IllegalArgumentException} for fields that hold none. */
    public static ResourceObject pushed(String fields, long schemaVersion, String privateData) {
        JsonNode all = Json.read(fields, JsonNode.class);
        JsonNode attributes =
                all.path(all.hasNonNull(StateFields.ATTRIBUTES) ? StateFields.ATTRIBUTES : StateFields.FLAT);
        if (!attributes.isObject()) {
            throw new IllegalArgumentException("it has no attributes");
        }
        Value value = SensitivePaths.mark(TypedJson.read(attributes), all.path(StateFields.SENSITIVE));
        return new ResourceObject(ValueCodec.encode(value), schemaVersion, privateData, fields);
    }

    /**
     * With its attributes in the schema's type if they fit it, so that reading it again shows only real changes, and in
     * any case with the schema's sensitive marks.
     */
    public static ResourceObject typed(ResourceObject object, ResourceSchema schema) {
        Value was = ValueCodec.decode(object.attributes());
        Value value = StateFields.json(requireNonNull(object.stateFields()))
                .filter(json -> object.schemaVersion() == schema.version())
                .flatMap(json -> read(json, schema.type()))
                .map(typed -> StateFields.withMarksOf(typed, was))
                .orElse(was);
        return new ResourceObject(
                ValueCodec.encode(PluginSchemas.markSensitive(value, schema.block())),
                object.schemaVersion(),
                object.privateData(),
                object.stateFields());
    }

    private static Optional<Value> read(String json, Type type) {
        try {
            return Optional.of(TypedJson.read(TypedJson.pruned(Json.read(json, JsonNode.class), type), type));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
