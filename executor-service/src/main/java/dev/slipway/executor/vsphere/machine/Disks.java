package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and changes the {@code disk} blocks of a machine. */
final class Disks {
    static final String NAME = "disk";
    /** Starts the label of a disk that was attached behind the configuration's back. */
    static final String ORPHAN = "orphaned_disk_";

    private Disks() {}

    static void read(Machine machine, Attributes object) {
        // With no blocks to go by, after an import or where the file has none, every disk is the machine's own.
        boolean own = !object.get(NAME).isKnown();
        DiskPairing pairing = DiskPairing.of(object.blocks(NAME), Disk.managed(machine, object));
        List<Attributes> blocks = new ArrayList<>();
        pairing.forEachPair((block, disk) -> blocks.add(read(disk, block)));
        for (Disk disk : pairing.disksWithoutBlock()) {
            blocks.add(read(
                    disk,
                    object.newBlock(NAME)
                            .set("label", own ? "disk" + blocks.size() : ORPHAN + disk.key())
                            .set("keep_on_remove", !own)
                            .set("attach", false)
                            // Only now: some datastores impose their own provisioning, and that must not show as a
                            // change for ever.
                            .set("thin_provisioned", disk.isThin())
                            .set("eagerly_scrub", disk.isScrubbed())));
        }
        object.setBlocks(NAME, blocks);
    }

    /** @param prior absent for a new clone, whose disks are the template's */
    static void change(
            Handle handle, Machine machine, @Nullable Attributes prior, Attributes object, Reconfiguration changes) {
        List<Attributes> blocks = object.blocks(NAME);
        List<Disk> disks = new ArrayList<>(Disk.managed(machine, object));
        if (prior != null) {
            Set<String> labels =
                    blocks.stream().map(block -> block.string("label")).collect(Collectors.toSet());
            List<Attributes> dropped = prior.blocks(NAME).stream()
                    .filter(block -> !labels.contains(block.string("label")))
                    .toList();
            new DiskPairing(
                            dropped,
                            new DiskPairing(blocks, Disk.of(machine))
                                    .byIdentity()
                                    .disksWithoutBlock())
                    .byIdentity()
                    .forEachPair((block, disk) -> {
                        disks.remove(disk);
                        changes.remove(disk.device(), !isKept(block));
                        changes.needPowerOffIf(disk.bus() == Bus.IDE);
                    });
        }
        DiskPairing pairing = prior == null
                ? DiskPairing.ofClone(blocks, disks)
                : new DiskPairing(blocks, disks).byIdentity().by(Disk::isAt);
        pairing.forEachPair((block, disk) -> edit(machine, disk, block, changes));
        pairing.blocksWithoutDisk().forEach(block -> add(handle, machine, block, changes));
    }

    /** Detaches the disks that must outlive the machine. */
    static void spare(Machine machine, Attributes object, Reconfiguration changes) {
        DiskPairing.of(object.blocks(NAME), Disk.of(machine)).forEachPair((block, disk) -> {
            if (isKept(block)) {
                changes.remove(disk.device(), false);
            }
        });
    }

    private static boolean isKept(Attributes block) {
        return block.flag("keep_on_remove") || block.flag("attach");
    }

    private static Attributes read(Disk disk, Attributes block) {
        block.set("key", disk.key())
                .set("uuid", disk.device().text("backing.uuid"))
                .set("device_address", disk.address())
                .set("controller_type", disk.bus().word())
                .set("unit_number", disk.unitNumber())
                .set("datastore_id", disk.datastore().id())
                .set("disk_mode", disk.device().text("backing.diskMode"));
        // A snapshot changes the name of the file, which for an attached disk is an argument.
        return block.flag("attach")
                ? block
                : block.set("size", disk.size())
                        .set(
                                "path",
                                DatastorePath.parse(disk.device().text("backing.fileName"))
                                        .path());
    }

    private static void edit(Machine machine, Disk disk, Attributes block, Reconfiguration changes) {
        Xml device = disk.device();
        long size = block.number("size");
        if (size > disk.size()) {
            device = device.replace("capacityInKB", size * (Disk.GIB / 1024))
                    .replace("capacityInBytes", size * Disk.GIB);
            changes.needPowerOffIf(disk.bus() != Bus.SCSI);
        }
        if (!disk.isAt(block)) {
            device = device.replace("controllerKey", controllerKey(machine, block))
                    .replace("unitNumber", slot(block));
            changes.needPowerOffIf(true);
        }
        if (block.has("disk_mode")
                && device.has("backing.diskMode")
                && !device.text("backing.diskMode").equals(block.string("disk_mode"))) {
            device = device.replace(device.child("backing").replace(Xml.leaf("diskMode", block.string("disk_mode"))));
            changes.needPowerOffIf(true);
        }
        if (!device.equals(disk.device())) {
            changes.edit(device);
        }
    }

    private static void add(Handle handle, Machine machine, Attributes block, Reconfiguration changes) {
        boolean attach = block.flag("attach");
        Ref datastore = block.findString("datastore_id")
                .map(DatastorePath::ref)
                .orElseGet(() -> machine.datastore(handle.vcenter().inventory(), handle.call()));
        DatastorePath file =
                DatastorePath.in(handle.vcenter(), datastore, attach ? block.string("path") : "", handle.call());
        Xml device = changes.newDevice("VirtualDisk")
                .add(Disk.backing("backing", file, datastore, block))
                .add("controllerKey", controllerKey(machine, block))
                .add("unitNumber", slot(block))
                .add("capacityInKB", block.number("size") * (Disk.GIB / 1024));
        changes.add(attach ? device : device.add("capacityInBytes", block.number("size") * Disk.GIB), !attach);
        changes.needPowerOffIf(Bus.of(block) == Bus.IDE);
    }

    private static long slot(Attributes block) {
        return Bus.of(block).slotOf(block.number("unit_number"));
    }

    private static long controllerKey(Machine machine, Attributes block) {
        Bus bus = Bus.of(block);
        return Controller.find(machine, bus, bus.controllerOf(block.number("unit_number")))
                .orElseThrow(() -> new ProviderException(
                        "no_controller",
                        machine.name() + " has no " + bus + " controller for the disk " + block.string("label") + "."))
                .key();
    }
}
