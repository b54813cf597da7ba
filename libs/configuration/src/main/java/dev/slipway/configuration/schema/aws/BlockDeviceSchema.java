package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.ArgumentRules.Violation;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Absence;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** A machine's {@code root_block_device} and {@code ebs_block_device}. */
public final class BlockDeviceSchema {
    /** The types of volume whose IOPS can be chosen. */
    public static final Set<String> TAKE_IOPS = Set.of("gp3", "io1", "io2");

    private static final List<String> BLOCKS = List.of("root_block_device", "ebs_block_device");

    private BlockDeviceSchema() {}

    static void addTo(BlockBuilder machine) {
        BlockSchema root = device(UnaryOperator.identity())
                .attribute("device_name", computedOf(STRING), "The name that the image gives its root device.")
                .build();
        BlockSchema further = device(AttributeSchema::replacing)
                .attribute("device_name", requiredOf(STRING).replacing(), "The device, such as `/dev/sdf`.")
                .attribute("snapshot_id", defaultedOf(STRING).replacing(), "The snapshot that the volume starts from.")
                .build();
        machine.block(
                        "root_block_device",
                        NestedSchema.atMostOne(root).whenAbsent(Absence.COMPUTED),
                        "The root volume, where it differs from the image's.")
                .block(
                        "ebs_block_device",
                        NestedSchema.many(NestedSchema.Nesting.SET, further)
                                .whenAbsent(Absence.COMPUTED)
                                .replacing(),
                        "A further volume.")
                .attribute("volume_tags", TagSchema.TAGS, "Tags for all the machine's volumes.")
                .rule(BlockDeviceSchema::checkTags)
                .rule(BlockDeviceSchema::checkNames);
    }

    /** {@code adjustable} marks what can change on a root volume, and on no other. */
    private static BlockBuilder device(UnaryOperator<AttributeSchema> adjustable) {
        // Modules pass 0 for "not set".
        AttributeSchema amount = adjustable.apply(defaultedOf(NUMBER)
                .between(0, 1_000_000)
                .sameWhen((stored, configured) -> configured.asNumber().signum() == 0));
        return new BlockBuilder()
                .attribute(
                        "delete_on_termination",
                        adjustable.apply(defaultingTo(Value.of(true))),
                        "Whether the volume goes with the machine.")
                .attribute(
                        "encrypted",
                        defaultedOf(BOOL).replacing(),
                        "Whether to ask for encryption. The account or the snapshot may impose it.")
                .attribute("iops", amount, "Operations a second, for `gp3`, `io1` and `io2`.")
                .attribute(
                        "kms_key_id",
                        defaultedOf(STRING)
                                .replacing()
                                .sameWhen((stored, configured) ->
                                        stored.asString().endsWith(":key/" + configured.asString())),
                        "The key that encrypts the volume.")
                .attribute("tags", TagSchema.TAGS, "This volume's tags. Not with `volume_tags`.")
                .attribute("tags_all", computedOf(Type.map(STRING)), "The volume's tags, with those that it inherits.")
                .attribute("throughput", amount, "MiB a second, for `gp3`.")
                .attribute("volume_id", computedOf(STRING), "The volume's id.")
                .attribute("volume_size", amount, "The size in GiB.")
                .attribute(
                        "volume_type",
                        adjustable.apply(
                                defaultedOf(STRING).oneOf("standard", "gp2", "gp3", "io1", "io2", "sc1", "st1")),
                        "The type of volume.")
                .rule(device -> checkType(device, "iops", TAKE_IOPS))
                .rule(device -> checkType(device, "throughput", Set.of("gp3")));
    }

    private static Optional<Violation> checkType(Attributes device, String name, Set<String> types) {
        return device.findString("volume_type")
                .filter(type -> device.number(name) > 0 && !types.contains(type))
                .map(type -> new Violation(
                        name,
                        "Invalid " + name,
                        "This volume_type takes no " + name + ". These do: " + String.join(", ", new TreeSet<>(types))
                                + "."));
    }

    private static Optional<Violation> checkTags(Attributes machine) {
        return BLOCKS.stream()
                .filter(name -> machine.has("volume_tags")
                        && machine.blocks(name).stream().anyMatch(device -> device.has("tags")))
                .findFirst()
                .map(name -> new Violation(
                        "volume_tags",
                        "Conflicting arguments",
                        "Set only one of volume_tags and the tags in " + name + "."));
    }

    private static Optional<Violation> checkNames(Attributes machine) {
        List<String> names = machine.blocks("ebs_block_device").stream()
                .flatMap(device -> device.findString("device_name").stream())
                .toList();
        return Set.copyOf(names).size() == names.size()
                ? Optional.empty()
                : Optional.of(new Violation(
                        "ebs_block_device",
                        "Duplicate device",
                        "Each ebs_block_device needs a device_name of its own."));
    }
}
