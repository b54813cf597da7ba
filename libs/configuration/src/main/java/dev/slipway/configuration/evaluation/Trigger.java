package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of an instance's {@code replace_triggered_by}.
 *
 * @param key null if it names the whole resource
 * @param path inside the instance's value: attribute names, map keys and list indexes, as text
 */
public record Trigger(
        ModuleInstance module,
        ResourceAddress resource,
        @Nullable InstanceKey key,
        List<String> path,
        SourceRange range) {
    public Trigger {
        path = List.copyOf(path);
    }
}
