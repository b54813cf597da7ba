package dev.slipway.executor.provider;

import dev.slipway.hcl.value.Value;
import java.util.Map;

/** What one built-in data source does. */
public interface BuiltInDataSource {
    /** Adds the computed attributes to a configuration that is wholly known. */
    void read(Map<String, Value> attributes);
}
