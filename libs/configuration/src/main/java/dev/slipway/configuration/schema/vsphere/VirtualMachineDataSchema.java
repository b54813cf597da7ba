package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;

/** The data source {@code vsphere_virtual_machine}. */
final class VirtualMachineDataSchema {
    private static final Type DISK = Type.object(Map.of(
            "label",
            Type.STRING,
            "size",
            Type.NUMBER,
            "unit_number",
            Type.NUMBER,
            "thin_provisioned",
            Type.BOOL,
            "eagerly_scrub",
            Type.BOOL));
    private static final Type ADAPTER =
            Type.object(Map.of("adapter_type", Type.STRING, "mac_address", Type.STRING, "network_id", Type.STRING));

    static final BlockSchema BLOCK = scans(settings(VirtualMachineSchema.identity(new BlockBuilder())))
            .attribute("name", defaultedOf(Type.STRING), "The name or path of a machine or template.")
            .attribute("folder", optionalOf(Type.STRING), "The folder in which to look for `name`.")
            .attribute("datacenter_id", optionalOf(Type.STRING), InventorySchemas.DATACENTER_ID)
            .attribute("uuid", defaultedOf(Type.STRING), "Its BIOS UUID, by which it can be found too.")
            .attribute("moid", defaultedOf(Type.STRING), "Its managed object id, by which it can be found too.")
            .attribute("instance_uuid", computedOf(Type.STRING), "vCenter's own UUID for it.")
            .attribute(
                    "scsi_type", computedOf(Type.STRING), "The kind of its SCSI controllers, or `mixed` or `unknown`.")
            .attribute("scsi_bus_sharing", computedOf(Type.STRING), "How their buses are shared.")
            .attribute(
                    "disks",
                    computedOf(Type.list(DISK)),
                    "Each disk's `label`, `size` in GiB, `unit_number`, `thin_provisioned` and `eagerly_scrub`.")
            .attribute(
                    "network_interfaces",
                    computedOf(Type.list(ADAPTER)),
                    "Each adapter's `adapter_type`, `mac_address` and `network_id`.")
            .attribute("network_interface_types", computedOf(Type.list(Type.STRING)), "Each adapter's type.")
            .attribute("vtpm", computedOf(Type.BOOL), "Whether it has a TPM.")
            .unsupported(
                    "extra_config extra_config_reboot_required replace_trigger storage_policy_id vapp vapp_transport")
            .exactlyOneOf("name", "uuid", "moid")
            .rule(Rules.needs("folder", "name"))
            .build();

    private VirtualMachineDataSchema() {}

    private static BlockBuilder settings(BlockBuilder block) {
        SettingsSchema.BLOCK
                .attributes()
                .forEach((name, setting) -> block.attribute(
                        name, computedOf(setting.type()), setting.traits().description()));
        return block;
    }

    private static BlockBuilder scans(BlockBuilder block) {
        for (Bus bus : Bus.values()) {
            block.attribute(
                    bus.word() + "_controller_scan_count",
                    defaultingTo(Value.of(bus == Bus.NVME ? 1 : DeviceSchemas.usualCount(bus)))
                            .between(0, 4),
                    "How many " + bus.name() + " controllers to look at.");
        }
        return block;
    }
}
