package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** The data sources that find an object of the inventory by its name. */
final class InventorySchemas {
    static final String DATACENTER_ID =
            "The datacenter to look in. It can be left out if there is only one, or if `name` is a full path.";

    static final BlockSchema DATACENTER = identified()
            .attribute(
                    "name",
                    optionalOf(Type.STRING),
                    "Its name or path. It can be left out if there is only one datacenter.")
            .attribute(
                    "virtual_machines", computedOf(Type.set(Type.STRING)), "The names of its machines and templates.")
            .build();

    static final BlockSchema COMPUTE_CLUSTER = named().attribute(
                    "resource_pool_id", computedOf(Type.STRING), "The cluster's root resource pool.")
            .build();

    static final BlockSchema DATASTORE = named().attribute(
                    "stats", computedOf(Type.map(Type.STRING)), "`capacity` and `free`, in bytes.")
            .build();

    static final BlockSchema NETWORK = named().attribute(
                    "distributed_virtual_switch_uuid",
                    optionalOf(Type.STRING),
                    "Looks only at the port groups of this distributed switch.")
            .attribute(
                    "retry_timeout",
                    defaultingTo(Value.of(0)).between(0, 600),
                    "The seconds to wait for the network to appear.")
            .attribute(
                    "retry_interval",
                    defaultingTo(Value.of(500)).between(1, 600_000),
                    "The milliseconds between looks.")
            .attribute("type", computedOf(Type.STRING), "`Network`, `DistributedVirtualPortgroup` or `OpaqueNetwork`.")
            .block(
                    "filter",
                    new NestedSchema(
                            NestedSchema.Nesting.SET,
                            new BlockBuilder()
                                    .attribute(
                                            "network_type",
                                            optionalOf(Type.STRING)
                                                    .oneOf("Network", "DistributedVirtualPortgroup", "OpaqueNetwork"),
                                            "The `type` that it must have.")
                                    .build(),
                            0,
                            1),
                    "Chooses among networks of the same name.")
            .build();

    static final BlockSchema RESOURCE_POOL = named().attribute(
                    "parent_resource_pool_id",
                    optionalOf(Type.STRING),
                    "Looks only at the pools directly inside this one.")
            .build();

    private InventorySchemas() {}

    private static BlockBuilder identified() {
        return new BlockBuilder().attribute("id", computedOf(Type.STRING), "Its managed object id.");
    }

    private static BlockBuilder named() {
        return identified()
                .attribute("name", requiredOf(Type.STRING), "Its name or path.")
                .attribute("datacenter_id", optionalOf(Type.STRING), DATACENTER_ID);
    }
}
