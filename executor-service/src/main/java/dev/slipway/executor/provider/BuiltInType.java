package dev.slipway.executor.provider;

import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one built-in resource type does. Its maps are an instance's attributes, and have every one of its schema. */
public interface BuiltInType {
    /**
     * Sets the defaults and the computed attributes, as unknown if they will change.
     *
     * @param attributes the configuration at first, and the planned object afterwards
     * @return the arguments that cannot be changed in place
     */
    List<String> plan(@Nullable Value prior, Map<String, Value> attributes);

    /** Makes the object, and makes known what was planned as unknown. */
    void create(Map<String, Value> attributes, String clientToken);

    default void update(Map<String, Value> attributes) {}

    default void delete(Value prior) {}

    /** The object as it is now; empty if it is gone. */
    default Optional<Value> read(Value prior) {
        return Optional.of(prior);
    }

    /** Mends an object that Terraform, or another type, stored. Attributes that the schema lacks are dropped later. */
    default void upgrade(Map<String, Value> attributes) {}

    /** Whether an id is enough to import one. */
    default boolean importable() {
        return false;
    }
}
