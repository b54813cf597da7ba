package dev.slipway.executor.plugin.protocol;

import com.google.protobuf.ByteString;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The calls about a provider as a whole. The numbers are those of the fields, which both versions share. */
public final class Calls {
    /** Providers compare it with the release that brought a feature. That of write-only arguments is the last. */
    private static final String LANGUAGE_VERSION = "1.11.0";

    /** A function's value, or else its error, with the position of the argument that it is about. */
    public record Returned(
            @Nullable Value value,
            @Nullable String error,
            @Nullable Integer argument) {}

    private Calls() {}

    public static Call<Catalog> schema(Protocol protocol) {
        return call(Rpc.SCHEMA, new Message(), /* diagnostics= */ 4, response -> new Catalog(response, protocol));
    }

    public static Call<Message> validateProvider(Value configuration, Type type) {
        Message request = new Message().with(1, Packing.wrap(configuration, type));
        return call(Rpc.VALIDATE_PROVIDER, request, /* diagnostics= */ 2, response -> response);
    }

    public static Call<Message> configure(Value configuration, Type type) {
        Message request = new Message()
                .with(1, LANGUAGE_VERSION)
                .with(2, Packing.wrap(configuration, type))
                .with(3, capabilities());
        return call(Rpc.CONFIGURE, request, /* diagnostics= */ 1, response -> response);
    }

    public static Call<Returned> function(String name, PluginSchema.Function function, List<Value> arguments) {
        Message request = new Message().with(1, name);
        for (int i = 0; i < arguments.size(); i++) {
            PluginSchema.Parameter parameter =
                    i < function.parameters().size() ? function.parameters().get(i) : function.variadic();
            Type type = parameter == null ? Type.DYNAMIC : ValueJson.decodeType(parameter.type());
            request.with(2, Packing.wrap(arguments.get(i), type));
        }
        return new Call<>(Rpc.FUNCTION, request, response -> {
            Message error = response.message(2);
            Returned returned = response.has(2)
                    ? new Returned(null, error.text(1), error.has(2) ? (int) error.number(2) : null)
                    : new Returned(
                            Packing.unwrap(response.message(1), ValueJson.decodeType(function.returns())), null, null);
            return new Call.Reply<>(returned, List.of());
        });
    }

    /** Write-only arguments are understood. Deferred changes, which would be field 1, are not. */
    static ByteString capabilities() {
        return new Message().with(2, 1).encode();
    }

    static <T> Call<T> call(Rpc rpc, Message request, int diagnostics, Function<Message, T> value) {
        return new Call<>(
                rpc,
                request,
                response -> new Call.Reply<>(value.apply(response), Diagnostics.in(response, diagnostics)));
    }
}
