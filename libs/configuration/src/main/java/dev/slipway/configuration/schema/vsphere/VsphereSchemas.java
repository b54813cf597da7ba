package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ProviderSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.Map;

/** The vSphere provider's block, resource types and data sources. */
public final class VsphereSchemas {
    private static final BlockSchema ARGUMENTS = new BlockBuilder()
            .attribute(
                    "vsphere_server",
                    optionalOf(Type.STRING),
                    "vCenter's host name, with a port unless that is 443. By default `VSPHERE_SERVER`.")
            .attribute("user", optionalOf(Type.STRING), "The user to log in as. By default `VSPHERE_USER`.")
            .attribute(
                    "password",
                    optionalOf(Type.STRING).asSensitive(),
                    "The user's password. By default `VSPHERE_PASSWORD`.")
            .attribute(
                    "allow_unverified_ssl",
                    optionalOf(Type.BOOL),
                    "Accepts any certificate. By default `VSPHERE_ALLOW_UNVERIFIED_SSL`, or else false.")
            .attribute(
                    "api_timeout",
                    optionalOf(Type.NUMBER).between(1, 720),
                    "The minutes that one request may take. By default `VSPHERE_API_TIMEOUT`, or else 5.")
            .unsupported("""
                    client_debug client_debug_path client_debug_path_run persist_session rest_session_path
                    vcenter_server vim_keep_alive vim_session_path""")
            .build();

    public static final ProviderSchema ALL = new ProviderSchema(
            ARGUMENTS,
            Map.of("vsphere_virtual_machine", schema(3, VirtualMachineSchema.BLOCK)),
            Map.of(
                    "vsphere_compute_cluster", schema(0, InventorySchemas.COMPUTE_CLUSTER),
                    "vsphere_datacenter", schema(0, InventorySchemas.DATACENTER),
                    "vsphere_datastore", schema(0, InventorySchemas.DATASTORE),
                    "vsphere_network", schema(0, InventorySchemas.NETWORK),
                    "vsphere_resource_pool", schema(0, InventorySchemas.RESOURCE_POOL),
                    "vsphere_virtual_machine", schema(0, VirtualMachineDataSchema.BLOCK)));

    private VsphereSchemas() {}

    private static ResourceSchema schema(int version, BlockSchema block) {
        return new ResourceSchema(BuiltInSchemas.VSPHERE_PROVIDER, version, block);
    }
}
