package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code vsphere_virtual_machine}. */
final class VirtualMachineSchema {
    static final BlockSchema BLOCK = controllers(waits(reported(SettingsSchema.addTo(new BlockBuilder()))))
            .attribute(
                    "name",
                    requiredOf(Type.STRING)
                            .checked(
                                    name -> !name.asString().isEmpty()
                                            && name.asString().length() <= 80,
                                    "must have from 1 to 80 characters"),
                    "Its name in the inventory.")
            .attribute("resource_pool_id", requiredOf(Type.STRING), "Its resource pool. A change migrates it.")
            .attribute(
                    "datastore_id",
                    defaultedOf(Type.STRING),
                    "The datastore of its files. By default the template's. A change migrates it.")
            .attribute(
                    "host_system_id",
                    defaultedOf(Type.STRING),
                    "Its host. By default vCenter chooses. A change migrates it.")
            .attribute(
                    "folder",
                    optionalOf(Type.STRING)
                            .sameWhen((stored, given) -> segments(stored).equals(segments(given))),
                    "The path of an existing folder, below the datacenter's folder of machines.")
            .attribute(
                    "extra_config",
                    optionalOf(Type.map(Type.STRING)),
                    "Advanced settings, such as `guestinfo.userdata`. Other keys of the machine are left alone.")
            .attribute(
                    "extra_config_reboot_required",
                    defaultingTo(Value.of(true)),
                    "Whether a change to `extra_config` restarts it.")
            .attribute("replace_trigger", optionalOf(Type.STRING).replacing(), "Any text.")
            .block(
                    "disk",
                    new NestedSchema(NestedSchema.Nesting.LIST, DeviceSchemas.DISK, 0, 60)
                            .whenAbsent(NestedSchema.Absence.COMPUTED),
                    "One for each of the template's disks, and for each new one. With none, the disks stay as they are.")
            .block(
                    "network_interface",
                    new NestedSchema(NestedSchema.Nesting.LIST, DeviceSchemas.ADAPTER, 0, 10),
                    "Its network adapters, in order.")
            .block(
                    "clone",
                    NestedSchema.atMostOne(CloneSchema.BLOCK),
                    "Where it comes from. Only a machine that exists already can do without.")
            .timeouts(Map.of("create", "4h", "read", "1h", "update", "4h", "delete", "1h"))
            .unsupported("""
                    cdrom custom_attributes datacenter_id datastore_cluster_id ovf_deploy pci_device_id scsi_bus_sharing
                    storage_policy_id tags vapp vapp_transport vtpm""")
            .rule(DeviceSchemas::checkDisks)
            .rule(CloneSchema::checkAdapters)
            .rule(Rules.refuse(
                    "num_cores_per_socket num_cpus",
                    machine -> machine.findNumber("num_cpus").orElse(1L)
                                    % machine.findNumber("num_cores_per_socket").orElse(1L)
                            != 0,
                    "num_cpus must be a multiple of num_cores_per_socket."))
            .rule(Rules.refuse(
                    "efi_secure_boot_enabled firmware",
                    machine -> machine.flag("efi_secure_boot_enabled")
                            && !machine.string("firmware").equals("efi"),
                    "efi_secure_boot_enabled needs firmware = \"efi\"."))
            .rule(Rules.refuse(
                    "memory_reservation_locked_to_max memory memory_reservation",
                    machine -> machine.flag("memory_reservation_locked_to_max")
                            && machine.number("memory_reservation")
                                    != machine.findNumber("memory").orElse(1024L),
                    "memory_reservation_locked_to_max needs a memory_reservation that equals memory."))
            .build();

    private VirtualMachineSchema() {}

    /** What the data source reports too. */
    static BlockBuilder identity(BlockBuilder block) {
        return block.attribute("id", computedOf(Type.STRING), "Its BIOS UUID.")
                .attribute("uuid", computedOf(Type.STRING), "The same.")
                .attribute("moid", computedOf(Type.STRING), "Its managed object id.")
                .attribute("change_version", computedOf(Type.STRING), "A mark that changes with its configuration.")
                .attribute(
                        "default_ip_address",
                        computedOf(Type.STRING),
                        "The guest's address in the network of its default gateway, or else its first.")
                .attribute(
                        "guest_ip_addresses",
                        computedOf(Type.list(Type.STRING)),
                        "All the addresses that the guest reports.");
    }

    private static BlockBuilder reported(BlockBuilder block) {
        return identity(block)
                .attribute("vmx_path", computedOf(Type.STRING), "Its configuration file in the datastore.")
                .attribute("power_state", computedOf(Type.STRING), "`on`, `off` or `suspended`.")
                .attribute(
                        "vmware_tools_status",
                        computedOf(Type.STRING),
                        "Whether VMware Tools run, such as `guestToolsRunning`.")
                .attribute(
                        "reboot_required",
                        computedOf(Type.BOOL),
                        "True for a clone whose set-up was cut short. The next apply finishes it.")
                .attribute("imported", computedOf(Type.BOOL), "True from an import until the first change.");
    }

    private static BlockBuilder waits(BlockBuilder block) {
        return block.attribute(
                        "wait_for_guest_net_timeout",
                        defaultingTo(Value.of(5)).between(-1, 720),
                        "The minutes to wait for an adapter to have an address. With 0 there is no wait.")
                .attribute(
                        "wait_for_guest_net_routable",
                        defaultingTo(Value.of(true)),
                        "Whether that address must be in the network of a default gateway.")
                .attribute(
                        "wait_for_guest_ip_timeout",
                        defaultingTo(Value.of(0)).between(-1, 720),
                        "The minutes to wait for any address, for tools that report no adapters.")
                .attribute(
                        "ignored_guest_ips",
                        optionalOf(Type.list(Type.STRING))
                                .checked(
                                        all -> all.elements().stream()
                                                .allMatch(one -> !one.isNull()
                                                        && IpAddress.parse(one.asString())
                                                                .isPresent()),
                                        "must hold only addresses and CIDR ranges"),
                        "Addresses and ranges that end no wait, and are never the `default_ip_address`.")
                .attribute(
                        "shutdown_wait_timeout",
                        defaultingTo(Value.of(3)).between(1, 10),
                        "The minutes that the guest has to shut down.")
                .attribute(
                        "force_power_off",
                        defaultingTo(Value.of(true)),
                        "Whether an update cuts the power after that. A destroy always does.")
                .attribute(
                        "poweron_timeout",
                        defaultingTo(Value.of(300)).between(300, 43_200),
                        "The seconds that powering on may take.")
                .attribute(
                        "migrate_wait_timeout",
                        defaultingTo(Value.of(30)).between(10, 720),
                        "The minutes that a migration may take.");
    }

    private static BlockBuilder controllers(BlockBuilder block) {
        for (Bus bus : Bus.values()) {
            block.attribute(
                    bus.countArgument(),
                    defaultingTo(Value.of(DeviceSchemas.usualCount(bus)))
                            .between(bus == Bus.IDE ? 1 : 0, bus == Bus.IDE ? 2 : 4),
                    "How many " + bus.name()
                            + " controllers are managed. Missing ones are added, and the disks on any others are left alone.");
        }
        return block.attribute(
                "scsi_type",
                SettingsSchema.word("pvscsi", "lsilogic", "lsilogic-sas"),
                "The kind of its SCSI controllers.");
    }

    private static List<String> segments(Value path) {
        return Stream.of(path.asString().split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }
}
