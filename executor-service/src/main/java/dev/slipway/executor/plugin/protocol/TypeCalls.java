package dev.slipway.executor.plugin.protocol;

import static dev.slipway.executor.plugin.protocol.Calls.call;
import static dev.slipway.executor.plugin.protocol.Calls.capabilities;

import com.google.protobuf.ByteString;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.StateFields;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Base64;
import java.util.List;

/**
 * The calls about one resource type or data source. The numbers are those of the fields, which both versions share. An
 * object that does not exist is a null, and private data is in Base64, as in a state file.
 */
public final class TypeCalls {
    /** {@code loose} is how the older SDK asks not to be held to its configuration and its plans. */
    public record State(Value value, String privateData, boolean loose) {}

    public record Plan(State planned, List<List<String>> requiresReplace) {}

    private final String name;
    private final ResourceSchema schema;
    private final Type type;
    private final boolean takesMeta;

    TypeCalls(String name, ResourceSchema schema, boolean takesMeta) {
        this.name = name;
        this.schema = schema;
        this.type = schema.type();
        this.takesMeta = takesMeta;
    }

    public ResourceSchema schema() {
        return schema;
    }

    public Type type() {
        return type;
    }

    public Call<Message> validate(Value configuration) {
        Message request = request().with(2, wrap(configuration)).with(3, capabilities());
        return call(Rpc.VALIDATE_RESOURCE, request, /* diagnostics= */ 1, response -> response);
    }

    public Call<Message> validateData(Value configuration) {
        Message request = request().with(2, wrap(configuration));
        return call(Rpc.VALIDATE_DATA, request, /* diagnostics= */ 1, response -> response);
    }

    /** Takes the object's {@link StateFields}. */
    public Call<Value> upgrade(long storedVersion, String fields) {
        Message raw = new Message();
        StateFields.json(fields)
                .ifPresentOrElse(
                        json -> raw.with(1, json),
                        () -> StateFields.flat(fields)
                                .forEach((key, text) -> raw.withEntry(2, key, ByteString.copyFromUtf8(text))));
        Message request = request().with(2, storedVersion).with(3, raw);
        return call(Rpc.UPGRADE, request, /* diagnostics= */ 2, response -> unwrap(response, 1));
    }

    public Call<State> read(Value current, String privateData) {
        Message request = request().with(2, wrap(current)).with(3, decode(privateData));
        return call(
                Rpc.READ,
                withMeta(request, 4).with(5, capabilities()),
                /* diagnostics= */ 2,
                response -> new State(unwrap(response, 1), encode(response, 3), false));
    }

    public Call<Plan> plan(Value prior, Value proposed, Value configuration, String privateData) {
        return call(
                Rpc.PLAN,
                change(prior, proposed, configuration, privateData).with(7, capabilities()),
                /* diagnostics= */ 4,
                response -> new Plan(
                        new State(unwrap(response, 1), encode(response, 3), response.flag(5)),
                        response.messages(2).stream().map(Diagnostics::path).toList()));
    }

    public Call<State> apply(Value prior, Value planned, Value configuration, String privateData) {
        return call(
                Rpc.APPLY,
                change(prior, planned, configuration, privateData),
                /* diagnostics= */ 3,
                response -> new State(unwrap(response, 1), encode(response, 2), response.flag(4)));
    }

    /** An older provider may give objects of other types too, which are left out. */
    public Call<List<State>> importById(String id) {
        return call(
                Rpc.IMPORT,
                request().with(2, id).with(3, capabilities()),
                /* diagnostics= */ 2,
                response -> response.messages(1).stream()
                        .filter(found -> found.text(1).equals(name))
                        .map(found -> new State(unwrap(found, 2), encode(found, 3), false))
                        .toList());
    }

    public Call<Value> readData(Value configuration) {
        Message request = withMeta(request().with(2, wrap(configuration)), 3).with(4, capabilities());
        return call(Rpc.READ_DATA, request, /* diagnostics= */ 2, response -> unwrap(response, 1));
    }

    private Message request() {
        return new Message().with(1, name);
    }

    private Message change(Value prior, Value next, Value configuration, String privateData) {
        return withMeta(
                request()
                        .with(2, wrap(prior))
                        .with(3, wrap(next))
                        .with(4, wrap(configuration))
                        .with(5, decode(privateData)),
                6);
    }

    /** A provider that has a schema for {@code provider_meta} is told that no module has the block. */
    private Message withMeta(Message request, int field) {
        return takesMeta ? request.with(field, wrap(Value.nullValue())) : request;
    }

    private Message wrap(Value value) {
        return Packing.wrap(value, type);
    }

    private Value unwrap(Message response, int field) {
        return Packing.unwrap(response.message(field), type);
    }

    private static ByteString decode(String privateData) {
        return ByteString.copyFrom(Base64.getMimeDecoder().decode(privateData));
    }

    private static String encode(Message response, int field) {
        return Base64.getEncoder().encodeToString(response.bytes(field).toByteArray());
    }
}
