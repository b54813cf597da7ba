package dev.slipway.executor.logical;

import static java.util.Objects.requireNonNull;

import dev.slipway.hcl.value.Value;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code terraform_data}: its {@code output} follows its {@code input}, and is as sensitive. */
final class TerraformData implements LogicalType {
    @Override
    public String trigger() {
        return "triggers_replace";
    }

    @Override
    public String id(byte[] entropy) {
        ByteBuffer bytes = ByteBuffer.wrap(entropy);
        return new UUID(bytes.getLong(), bytes.getLong()).toString();
    }

    @Override
    public void plan(@Nullable Value prior, Map<String, Value> attributes) {
        Value input = requireNonNull(attributes.get("input"));
        boolean settled =
                prior == null ? input.isNull() : input.equals(prior.attributes().get("input"));
        attributes.put(
                "output", settled ? input : Value.unknown(input.type()).markSensitiveIf(input.containsSensitive()));
    }

    @Override
    public void apply(Map<String, Value> attributes) {
        attributes.put("output", requireNonNull(attributes.get("input")));
    }
}
