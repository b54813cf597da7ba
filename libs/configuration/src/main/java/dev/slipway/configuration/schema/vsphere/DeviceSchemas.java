package dev.slipway.configuration.schema.vsphere;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The {@code disk} and {@code network_interface} blocks of a machine. */
final class DeviceSchemas {
    private static final Pattern MAC = Pattern.compile("(\\p{XDigit}{2}(:\\p{XDigit}{2}){5})?");

    static final BlockSchema DISK = device().attribute(
                    "label",
                    requiredOf(Type.STRING),
                    "What identifies the disk from one run to the next, such as `disk0`. A new label is a new disk.")
            .attribute(
                    "size",
                    optionalOf(Type.NUMBER).between(1, Integer.MAX_VALUE),
                    "Its size in GiB, which can only grow. It is required unless `attach` is set.")
            .attribute(
                    "controller_type",
                    SettingsSchema.word("scsi", "sata", "nvme", "ide"),
                    "The kind of controller that it is on.")
            .attribute(
                    "unit_number",
                    defaultingTo(Value.of(0)).between(0, 255),
                    "Its place. Each controller takes 15 numbers for SCSI, 30 for SATA, 64 for NVMe and 2 for IDE.")
            .attribute("datastore_id", defaultedOf(Type.STRING), "Its datastore. By default the machine's.")
            .attribute(
                    "thin_provisioned",
                    defaultingTo(Value.of(true)),
                    "Whether space is taken only when it is written. It cannot change.")
            .attribute(
                    "eagerly_scrub",
                    defaultingTo(Value.of(false)),
                    "Whether a thick disk is zeroed when it is made. It cannot change.")
            .attribute(
                    "disk_mode",
                    SettingsSchema.word(
                            "persistent",
                            "independent_persistent",
                            "independent_nonpersistent",
                            "nonpersistent",
                            "undoable",
                            "append"),
                    "How it takes writes and snapshots.")
            .attribute(
                    "keep_on_remove",
                    defaultingTo(Value.of(false)),
                    "Keeps its file when the block or the machine goes.")
            .attribute(
                    "attach",
                    defaultingTo(Value.of(false)),
                    "Attaches the existing disk at `datastore_id` and `path`, which is never deleted.")
            .attribute(
                    "path",
                    defaultedOf(Type.STRING),
                    "Its file in the datastore. It is an argument only with `attach`.")
            .attribute("uuid", computedOf(Type.STRING), "The disk's UUID.")
            .unsupported(
                    "disk_sharing io_limit io_reservation io_share_count io_share_level storage_policy_id write_through")
            .rule(Rules.refuse(
                    "size attach",
                    disk -> disk.has("size") == disk.flag("attach"),
                    "A disk needs either a size or attach = true."))
            .rule(Rules.refuse(
                    "path attach",
                    disk -> disk.has("path") != disk.flag("attach"),
                    "path and attach = true go together."))
            .rule(Rules.refuse(
                    "attach datastore_id",
                    disk -> disk.flag("attach") && !disk.has("datastore_id"),
                    "attach needs datastore_id too."))
            .rule(Rules.refuse(
                    "eagerly_scrub thin_provisioned",
                    disk -> disk.flag("eagerly_scrub")
                            && disk.findFlag("thin_provisioned").orElse(true),
                    "eagerly_scrub needs thin_provisioned = false."))
            .build();

    static final BlockSchema ADAPTER = device().attribute(
                    "network_id",
                    requiredOf(Type.STRING),
                    "A standard network, a distributed port group or an NSX network.")
            .attribute(
                    "adapter_type",
                    SettingsSchema.word("vmxnet3", "e1000", "e1000e", "vmxnet3vrdma"),
                    "The kind of adapter. A change replaces the adapter.")
            .attribute("use_static_mac", defaultingTo(Value.of(false)), "Whether `mac_address` is given.")
            .attribute(
                    "mac_address",
                    defaultedOf(Type.STRING)
                            .checked(
                                    mac -> MAC.matcher(mac.asString()).matches(),
                                    "must be six pairs of hexadecimal digits, with colons between")
                            .sameWhen((stored, given) -> stored.asString().equalsIgnoreCase(given.asString())),
                    "Its MAC address.")
            .unsupported(
                    "bandwidth_limit bandwidth_reservation bandwidth_share_count bandwidth_share_level ovf_mapping physical_function")
            .rule(Rules.refuse(
                    "mac_address use_static_mac",
                    adapter -> adapter.has("mac_address") != adapter.flag("use_static_mac"),
                    "mac_address and use_static_mac = true go together."))
            .build();

    private DeviceSchemas() {}

    /** Each disk has a label and a place of its own, on a controller that the machine has. */
    static Optional<ArgumentRules.Violation> checkDisks(Attributes machine) {
        Set<String> labels = new HashSet<>();
        Set<String> places = new HashSet<>();
        for (Attributes disk : machine.blocks("disk")) {
            if (disk.has("label") && !labels.add(disk.string("label"))) {
                return Rules.violation("disk", "Two disks have the label " + disk.get("label") + ".");
            }
            if (!disk.isKnown("controller_type") || !disk.isKnown("unit_number")) {
                continue;
            }
            Bus bus = Bus.of(disk);
            long unit = disk.number("unit_number");
            if (!places.add(bus.word() + unit)) {
                return Rules.violation(
                        "disk", "Two " + bus.word() + " disks have the unit_number " + unit + ". Give each its own.");
            }
            long controllers = machine.findNumber(bus.countArgument()).orElse(usualCount(bus));
            if (machine.isKnown(bus.countArgument()) && bus.controllerOf(unit) >= controllers) {
                return Rules.violation(
                        "disk",
                        "The unit_number " + unit + " needs a " + bus.countArgument() + " of "
                                + (bus.controllerOf(unit) + 1) + " or more.");
            }
        }
        return Optional.empty();
    }

    static long usualCount(Bus bus) {
        return switch (bus) {
            case SCSI -> 1;
            case IDE -> 2;
            case SATA, NVME -> 0;
        };
    }

    private static BlockBuilder device() {
        return new BlockBuilder()
                .attribute("key", computedOf(Type.NUMBER), "The device's number in the machine.")
                .attribute(
                        "device_address",
                        computedOf(Type.STRING),
                        "The kind and number of its controller, and its place there.");
    }
}
