package dev.slipway.executor.aws.ec2;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.Volume;

/** A machine's volumes: how they read, and their tags. */
final class Disks {
    static final String ROOT = "root_block_device";
    static final String FURTHER = "ebs_block_device";

    private final Fleet fleet;
    private final Instance instance;
    private final Map<String, String> inherited;
    private final Call call;

    private record Disk(String device, boolean deleteOnTermination, Volume volume) {}

    /** {@code inherited} are the tags that each volume gets besides its own. */
    Disks(Fleet fleet, Instance instance, Map<String, String> inherited, Call call) {
        this.fleet = fleet;
        this.instance = instance;
        this.inherited = inherited;
        this.call = call;
    }

    /** Whether a change touches the tags of the volumes. */
    static boolean tagsDiffer(Attributes prior, Attributes planned) {
        return Stream.of("tags", "tags_all", "volume_tags").anyMatch(name -> planned.differs(prior, name))
                || Stream.of(ROOT, FURTHER)
                        .anyMatch(name -> planned.blocks(name).stream()
                                .anyMatch(device -> prior.blocks(name).stream()
                                        .anyMatch(before -> !device.differs(before, "device_name")
                                                && device.differs(before, "tags"))));
    }

    /** Call it before the machine's own tags are read, since those in the state show what was inherited until now. */
    void read(Attributes machine) {
        List<Disk> disks = attached();
        List<Attributes> listed = machine.blocks(FURTHER);
        List<Attributes> roots = new ArrayList<>();
        List<Attributes> further = new ArrayList<>();
        List<Map<String, String>> tags = new ArrayList<>();
        for (Disk disk : disks) {
            Optional<Attributes> stored = named(listed, disk.device());
            // A volume that something else has attached since is not this resource's.
            boolean isFurther = stored.isPresent() || (listed.isEmpty() && !isRoot(disk));
            if (isRoot(disk)) {
                roots.add(describe(disk, machine.block(ROOT).orElseGet(() -> machine.newBlock(ROOT)), machine));
            }
            if (isFurther) {
                further.add(describe(disk, stored.orElseGet(() -> machine.newBlock(FURTHER)), machine)
                        .set("snapshot_id", disk.volume().snapshotId()));
            }
            if (isRoot(disk) || isFurther) {
                tags.add(ownTags(disk, machine.entries("volume_tags"), machine));
            }
        }
        if (machine.has("volume_tags") && !tags.isEmpty()) {
            Map<String, String> common = new HashMap<>(tags.getFirst());
            tags.forEach(others -> common.entrySet().retainAll(others.entrySet()));
            machine.setEntries("volume_tags", common);
        }
        machine.setBlocks(ROOT, roots).setBlocks(FURTHER, further);
    }

    /** Gives each volume its tags. With no {@code prior} the machine is new, so all its volumes are its own. */
    void tag(@Nullable Attributes prior, Attributes machine) {
        if (prior == null
                && inherited.isEmpty()
                && !machine.has("volume_tags")
                && Stream.of(ROOT, FURTHER)
                        .flatMap(name -> machine.blocks(name).stream())
                        .noneMatch(device -> device.has("tags"))) {
            return;
        }
        for (Disk disk : attached()) {
            Optional<Attributes> device = blockOf(disk, machine);
            if (prior == null || device.isPresent()) {
                Map<String, String> wanted = new HashMap<>(inherited);
                wanted.putAll(
                        machine.has("volume_tags")
                                ? machine.entries("volume_tags")
                                : device.map(block -> block.entries("tags")).orElseGet(TreeMap::new));
                Set<String> former = Optional.ofNullable(prior)
                        .flatMap(before -> blockOf(disk, before))
                        .map(block -> block.entries("tags_all").keySet())
                        .orElse(Set.of());
                fleet.retag(disk.volume().volumeId(), disk.volume().tags(), former, wanted, call);
            }
        }
    }

    /** A volume that the machine lists is waited for, since a block that went missing would replace the machine. */
    private List<Disk> attached() {
        List<InstanceBlockDeviceMapping> mappings = instance.blockDeviceMappings().stream()
                .filter(mapping -> mapping.ebs() != null)
                .toList();
        Supplier<List<Disk>> look = () -> {
            List<Volume> volumes = mappings.isEmpty() ? List.of() : fleet.volumes(instance.instanceId(), call);
            return mappings.stream()
                    .flatMap(mapping -> volumes.stream()
                            .filter(volume ->
                                    volume.volumeId().equals(mapping.ebs().volumeId()))
                            .map(volume -> new Disk(
                                    mapping.deviceName(),
                                    Boolean.TRUE.equals(mapping.ebs().deleteOnTermination()),
                                    volume)))
                    .toList();
        };
        return Fleet.lookFor(
                        Duration.ofSeconds(30),
                        call,
                        () -> Optional.of(look.get()).filter(disks -> disks.size() == mappings.size()))
                .orElseGet(look);
    }

    private Attributes describe(Disk disk, Attributes device, Attributes machine) {
        Volume volume = disk.volume();
        // False means that encryption was not asked for. AWS may impose it, and would on a replacement too.
        if (device.findFlag("encrypted").orElse(true)) {
            device.set("encrypted", Boolean.TRUE.equals(volume.encrypted()));
        }
        // EC2 reports an alias as the key's ARN.
        if (!device.string("kms_key_id").contains("alias/")) {
            device.set("kms_key_id", volume.kmsKeyId());
        }
        return device.set("device_name", disk.device())
                .set("delete_on_termination", disk.deleteOnTermination())
                .set("volume_id", volume.volumeId())
                .set("volume_size", requireNonNullElse(volume.size(), 0))
                .set("volume_type", volume.volumeTypeAsString())
                .set("iops", requireNonNullElse(volume.iops(), 0))
                .set("throughput", requireNonNullElse(volume.throughput(), 0))
                .setEntries(
                        "tags", machine.has("volume_tags") ? Map.of() : ownTags(disk, device.entries("tags"), machine))
                .setEntries("tags_all", fleet.session.tags().visible(volume.tags()));
    }

    private Map<String, String> ownTags(Disk disk, Map<String, String> declared, Attributes machine) {
        Map<String, String> formerDefaults = machine.entries("tags_all");
        formerDefaults.keySet().removeAll(machine.entries("tags").keySet());
        Map<String, String> own =
                new HashMap<>(fleet.session.tags().visible(disk.volume().tags()));
        own.entrySet()
                .removeIf(tag -> !declared.containsKey(tag.getKey())
                        && (inherited.entrySet().contains(tag)
                                || formerDefaults.entrySet().contains(tag)));
        return own;
    }

    private Optional<Attributes> blockOf(Disk disk, Attributes machine) {
        return named(machine.blocks(FURTHER), disk.device())
                .or(() -> machine.block(ROOT).filter(root -> isRoot(disk)));
    }

    private boolean isRoot(Disk disk) {
        return disk.device().equals(instance.rootDeviceName());
    }

    private static Optional<Attributes> named(List<Attributes> devices, String name) {
        return devices.stream()
                .filter(device -> device.string("device_name").equals(name))
                .findFirst();
    }
}
