package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.configuration.schema.openstack.Regional.STRING_LIST;
import static dev.slipway.configuration.schema.openstack.Regional.STRING_MAP;
import static dev.slipway.configuration.schema.openstack.Regional.STRING_SET;
import static dev.slipway.configuration.schema.openstack.Regional.rule;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Absence;
import dev.slipway.configuration.schema.NestedSchema.Nesting;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;

/** {@code openstack_compute_instance_v2}. */
final class InstanceSchema {
    private static final AttributeSchema FIXED_TEXT = optionalOf(Type.STRING).replacing();
    private static final AttributeSchema OFF = defaultingTo(Value.of(false));

    private InstanceSchema() {}

    static ResourceSchema schema() {
        return Regional.of(Regional.tagged("The server's id.")
                .attribute("name", requiredOf(Type.STRING), "The server's name.")
                .attribute(
                        "image_id",
                        defaultedOf(Type.STRING),
                        "The image, unless it boots from a volume. A change rebuilds the server, which erases its disk.")
                .attribute("image_name", defaultedOf(Type.STRING), "The image's name, in place of `image_id`.")
                .attribute("flavor_id", defaultedOf(Type.STRING), "The flavor. A change resizes the server.")
                .attribute("flavor_name", defaultedOf(Type.STRING), "The flavor's name, in place of `flavor_id`.")
                .attribute("key_pair", FIXED_TEXT, "The name of the key pair to install.")
                .attribute(
                        "user_data", FIXED_TEXT, "Text for cloud-init, plain or in Base64. The state keeps its SHA-1.")
                .attribute(
                        "config_drive", optionalOf(Type.BOOL).replacing(), "Whether to attach a configuration drive.")
                .attribute("admin_pass", optionalOf(Type.STRING).asSensitive(), "The administrator's password.")
                .attribute("security_groups", defaultedOf(STRING_SET), "The names or ids of its security groups.")
                .attribute(
                        "availability_zone",
                        defaultedOf(Type.STRING)
                                .replacing()
                                .sameWhen((stored, configured) ->
                                        configured.asString().startsWith(stored.asString() + ":")),
                        "The zone, or `zone:host:node`.")
                .attribute(
                        "availability_zone_hints", FIXED_TEXT, "A zone to ask for, which the server need not stay in.")
                .attribute(
                        "hypervisor_hostname",
                        defaultedOf(Type.STRING).replacing(),
                        "The hypervisor to run on. Nova lets only administrators set or see it.")
                .attribute(
                        "network_mode",
                        FIXED_TEXT.oneOf("auto", "none"),
                        "In place of `network`: `auto` lets Nova find or make a network, and `none` attaches none.")
                .attribute(
                        "metadata",
                        optionalOf(STRING_MAP)
                                .checked(
                                        value -> value.attributes().keySet().stream()
                                                .noneMatch(key -> key.startsWith("slipway:")),
                                        "must have no key that begins with \"slipway:\""),
                        "Keys and values. Keys that others add are left alone.")
                .attribute(
                        "power_state",
                        defaultingTo(Value.of("active")).oneOf("active", "shutoff", "paused", "shelved_offloaded"),
                        "`active`, `shutoff`, `paused` or `shelved_offloaded`.")
                .attribute("stop_before_destroy", OFF, "Whether to shut the guest down before the server is deleted.")
                .attribute(
                        "force_delete",
                        OFF,
                        "Whether to delete it at once on a cloud that keeps deleted servers for a while.")
                .attribute(
                        "access_ip_v4",
                        computedOf(Type.STRING),
                        "The fixed IPv4 address on the access network, or else the first. It is never a floating one.")
                .attribute("access_ip_v6", computedOf(Type.STRING), "The same for IPv6, without brackets.")
                .attribute("all_metadata", computedOf(STRING_MAP), "All its metadata, whoever added it.")
                .attribute("created", computedOf(Type.STRING), "When it was created.")
                .attribute("updated", computedOf(Type.STRING), "When it last changed.")
                .block(
                        "network",
                        NestedSchema.many(Nesting.LIST, network())
                                .whenAbsent(Absence.COMPUTED)
                                .replacing(),
                        "An interface. Without any, Nova attaches the project's only network.")
                .block(
                        "block_device",
                        NestedSchema.many(Nesting.LIST, blockDevice()).replacing(),
                        "A disk that it is launched with.")
                .block(
                        "scheduler_hints",
                        new NestedSchema(Nesting.SET, schedulerHints(), 0, 1).replacing(),
                        "Where to place it.")
                .block(
                        "vendor_options",
                        new NestedSchema(Nesting.SET, vendorOptions(), 0, 1),
                        "For clouds that behave unusually.")
                .atMostOneOf("availability_zone", "availability_zone_hints")
                .atMostOneOf("network", "network_mode")
                .timeouts(Map.of("create", "30m", "update", "30m", "delete", "30m"))
                .unsupported("personality floating_ip volume"));
    }

    private static BlockSchema network() {
        AttributeSchema chosen = defaultedOf(Type.STRING).replacing();
        return new BlockBuilder()
                .attribute("uuid", chosen, "The network's id.")
                .attribute("name", chosen, "The network's name.")
                .attribute("port", chosen, "A port to attach. Without one, it is the port that Nova makes.")
                .attribute("fixed_ip_v4", Prefixes.address(chosen), "The interface's IPv4 address.")
                .attribute(
                        "fixed_ip_v6",
                        Prefixes.address(chosen),
                        "The interface's IPv6 address. Nova can be asked for only one of the two.")
                .attribute("mac", computedOf(Type.STRING), "The interface's MAC address.")
                .attribute("access_network", OFF, "Whether `access_ip_v4` and `access_ip_v6` come from this interface.")
                .atLeastOneOf("uuid", "name", "port")
                .unsupported("floating_ip")
                .build();
    }

    private static BlockSchema blockDevice() {
        return new BlockBuilder()
                .attribute(
                        "source_type",
                        requiredOf(Type.STRING).replacing().oneOf("blank", "image", "snapshot", "volume"),
                        "`blank`, `image`, `snapshot` or `volume`.")
                .attribute("uuid", FIXED_TEXT, "The id of the image, snapshot or volume.")
                .attribute("destination_type", FIXED_TEXT.oneOf("local", "volume"), "`local` or `volume`.")
                .attribute(
                        "volume_size",
                        optionalOf(Type.NUMBER).replacing().between(0, Integer.MAX_VALUE),
                        "The size in GiB, or in MiB for swap.")
                .attribute(
                        "boot_index",
                        optionalOf(Type.NUMBER).replacing().between(-1, 255),
                        "0, the default, for the boot disk. -1 for a disk that never boots.")
                .attribute("delete_on_termination", OFF.replacing(), "Whether the volume is deleted with the server.")
                .attribute("guest_format", FIXED_TEXT, "A file system such as `ext4`, or `swap`.")
                .attribute("volume_type", FIXED_TEXT, "The type of a new volume.")
                .attribute("device_type", FIXED_TEXT, "Such as `disk` or `cdrom`.")
                .attribute("disk_bus", FIXED_TEXT, "Such as `virtio` or `scsi`.")
                .attribute("multiattach", OFF.replacing(), "Whether the volume is one that several servers can attach.")
                .rule(rule(
                        disk -> disk.has("destination_type"),
                        "Set destination_type to \"local\" or \"volume\".",
                        "destination_type"))
                .rule(rule(
                        disk -> disk.has("uuid") || disk.string("source_type").equals("blank"),
                        "Set uuid, unless source_type is \"blank\".",
                        "uuid",
                        "source_type"))
                .rule(rule(
                        disk -> disk.number("volume_size") > 0 || !needsSize(disk),
                        "Set volume_size for a blank disk, and for a volume that is made from an image.",
                        "volume_size",
                        "source_type",
                        "destination_type"))
                .build();
    }

    private static boolean needsSize(Attributes disk) {
        String source = disk.string("source_type");
        return source.equals("blank")
                || (source.equals("image") && disk.string("destination_type").equals("volume"));
    }

    private static BlockSchema schedulerHints() {
        AttributeSchema list = optionalOf(STRING_LIST).replacing();
        return new BlockBuilder()
                .attribute("group", FIXED_TEXT, "The id of a server group to join.")
                .attribute("different_host", list, "The ids of servers whose hosts to avoid.")
                .attribute("same_host", list, "The ids of servers whose hosts to use.")
                .attribute(
                        "query",
                        list,
                        "A condition for Nova's JSON filter, such as `[\">=\", \"$free_ram_mb\", \"1024\"]`.")
                .attribute("target_cell", FIXED_TEXT, "The cell to use.")
                .attribute("different_cell", list, "Cells to avoid.")
                .attribute("build_near_host_ip", Prefixes.range(FIXED_TEXT), "A range that holds the host's address.")
                .attribute("additional_properties", optionalOf(STRING_MAP).replacing(), "Any other hints.")
                .build();
    }

    private static BlockSchema vendorOptions() {
        return new BlockBuilder()
                .attribute("ignore_resize_confirmation", OFF, "Whether the cloud confirms a resize by itself.")
                .attribute(
                        "detach_ports_before_destroy", OFF, "Whether to detach the ports before the server is deleted.")
                .build();
    }
}
