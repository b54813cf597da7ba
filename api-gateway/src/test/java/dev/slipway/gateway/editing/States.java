package dev.slipway.gateway.editing;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** States for tests, of objects whose id is their first address. */
final class States {
    private States() {}

    static StoredResource object(String address, String... dependencies) {
        Value attributes =
                Value.object(Map.of("id", Value.of(address), "triggers", Value.nullOf(Type.map(Type.STRING))));
        String provider = BuiltInSchemas.NULL_PROVIDER;
        return new StoredResource(
                address,
                new ResourceOrigin(
                        provider,
                        "provider[\"" + provider + "\"]",
                        ResourceOrigin.ProviderKind.BUILT_IN,
                        "private",
                        List.of(dependencies),
                        false),
                new ResourceObject(ValueCodec.encode(attributes), 0, ""),
                false);
    }

    static StackState of(StoredResource... objects) {
        return new StackState("lineage", 5, List.of(objects), Map.of());
    }

    /** The addresses are separated by spaces, and "_" in them stands for " (deposed object 00000001)". */
    static StateObjects at(String addresses) {
        return new StateObjects(of(Stream.of(addresses.split(" ", -1))
                .map(address -> object(address.replace("_", " (deposed object 00000001)")))
                .toArray(StoredResource[]::new)));
    }

    static String shorten(String address) {
        return address.replace(" (deposed object 00000001)", "_");
    }
}
