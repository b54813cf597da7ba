package dev.slipway.executor.logical;

import static java.util.Objects.requireNonNull;

import dev.slipway.executor.provider.BuiltInDataSource;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** {@code null_data_source}: its {@code outputs} are its {@code inputs}, and as sensitive. */
public final class NullDataSource implements BuiltInDataSource {
    @Override
    public void read(Map<String, Value> attributes) {
        attributes.put("id", Value.of("static"));
        attributes.put("outputs", requireNonNull(attributes.get("inputs")));
        attributes.put(
                "random", Value.of(Long.toString(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE))));
        attributes.computeIfPresent(
                "has_computed_default", (name, given) -> given.isNull() ? Value.of("default") : given);
    }
}
