package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import java.util.Optional;

/** Where the schemas of resource types and data sources come from. */
@FunctionalInterface
public interface Schemas {
    Schemas BUILT_IN = (mode, type) -> mode == Mode.DATA ? BuiltInSchemas.findData(type) : BuiltInSchemas.find(type);

    Optional<ResourceSchema> find(Mode mode, String type);

    default Plugins plugins() {
        return Plugins.UNSETTLED;
    }
}
