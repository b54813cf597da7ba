package dev.slipway.executor.logical;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.executor.provider.BuiltInType;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code null_resource}. */
public final class NullResource implements BuiltInType {
    private static final String TRIGGERS = "triggers";

    @Override
    public List<String> plan(@Nullable Value prior, Map<String, Value> attributes) {
        attributes.put(
                "id",
                prior == null
                        ? Value.unknown(Type.STRING)
                        : prior.attribute("id").orElseThrow());
        return prior != null
                        && triggered(prior.attribute(TRIGGERS).orElseThrow(), requireNonNull(attributes.get(TRIGGERS)))
                ? List.of(TRIGGERS)
                : List.of();
    }

    @Override
    public void create(Map<String, Value> attributes, String clientToken) {
        long number =
                ByteBuffer.wrap(Digests.sha256(clientToken.getBytes(UTF_8))).getLong() >>> 1;
        attributes.put("id", Value.of(Long.toString(number)));
    }

    /** A new key with a null value is an update, and so is a change between no map and an empty one. */
    private static boolean triggered(Value before, Value now) {
        if (!now.isKnown()) {
            return true;
        }
        Map<String, Value> had = before.isNull() ? Map.of() : before.attributes();
        Map<String, Value> has = new HashMap<>(now.isNull() ? Map.of() : now.attributes());
        has.entrySet().removeIf(entry -> entry.getValue().isNull() && !had.containsKey(entry.getKey()));
        return !has.equals(had);
    }
}
