package dev.slipway.executor.logical;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.executor.provider.BuiltInType;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@code terraform_data}: its {@code output} follows its {@code input}, and is as sensitive. */
public final class TerraformData implements BuiltInType {
    private static final String INPUT = "input";
    private static final String OUTPUT = "output";
    private static final String TRIGGERS = "triggers_replace";

    @Override
    public List<String> plan(@Nullable Value prior, Map<String, Value> attributes) {
        Value input = requireNonNull(attributes.get(INPUT));
        boolean settled =
                prior == null ? input.isNull() : input.equals(prior.attributes().get(INPUT));
        attributes.put(
                OUTPUT, settled ? input : Value.unknown(input.type()).markSensitiveIf(input.containsSensitive()));
        if (prior == null) {
            attributes.put("id", Value.unknownNotNull(Type.STRING));
            return List.of();
        }
        attributes.put("id", prior.attribute("id").orElseThrow());
        Value before = prior.attribute(TRIGGERS).orElseThrow();
        Value now = requireNonNull(attributes.get(TRIGGERS));
        // A null that only changes its type is an update.
        return now.equals(before) || (now.isNull() && before.isNull()) ? List.of() : List.of(TRIGGERS);
    }

    @Override
    public void create(Map<String, Value> attributes, String clientToken) {
        ByteBuffer bytes = ByteBuffer.wrap(Digests.sha256(clientToken.getBytes(UTF_8)));
        attributes.put("id", Value.of(new UUID(bytes.getLong(), bytes.getLong()).toString()));
        update(attributes);
    }

    @Override
    public void update(Map<String, Value> attributes) {
        attributes.put(OUTPUT, requireNonNull(attributes.get(INPUT)));
    }

    @Override
    public void upgrade(Map<String, Value> attributes) {
        // Terraform stores no marks on the output.
        update(attributes);
        // A moved block may have brought it here from a null_resource.
        Value triggers = attributes.get("triggers");
        if (triggers != null && !triggers.isNull()) {
            attributes.put(TRIGGERS, Value.object(triggers.attributes()).markSensitiveIf(triggers.isSensitive()));
        }
    }

    @Override
    public boolean importable() {
        return true;
    }
}
