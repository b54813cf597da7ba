package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import java.util.Comparator;
import java.util.List;

/** One of a machine's disks. */
record Disk(Xml device, Controller controller) {
    static final long GIB = 1L << 30;

    /** In the order of their places. */
    static List<Disk> of(Machine machine) {
        return Controller.of(machine).stream()
                .flatMap(controller -> controller.devices(machine).stream()
                        .filter(device -> device.type().equals("VirtualDisk"))
                        .map(device -> new Disk(device, controller))
                        .sorted(Comparator.comparingLong(Disk::unitNumber)))
                .toList();
    }

    /** Those on the controllers that the arguments count. */
    static List<Disk> managed(Machine machine, Attributes object) {
        return of(machine).stream()
                .filter(disk ->
                        disk.controller.number() < object.number(disk.bus().countArgument()))
                .toList();
    }

    /** The backing of a disk that is to be made or copied, as a {@code disk} block wants it. */
    static Xml backing(String name, DatastorePath file, Ref datastore, Attributes block) {
        Xml backing = Xml.typed(name, "VirtualDiskFlatVer2BackingInfo")
                .add("fileName", file.toString())
                .add("datastore", datastore)
                .add("diskMode", block.string("disk_mode"));
        return block.flag("attach")
                ? backing
                : backing.add("thinProvisioned", block.flag("thin_provisioned"))
                        .add("eagerlyScrub", block.flag("eagerly_scrub"));
    }

    Bus bus() {
        return controller.bus();
    }

    long key() {
        return device.number("key");
    }

    long unitNumber() {
        return bus().unitNumber(controller.number(), device.number("unitNumber"));
    }

    String address() {
        return bus().word() + ":" + controller.number() + ":" + device.number("unitNumber");
    }

    /** In GiB, rounded up. */
    long size() {
        return Math.ceilDiv(Math.max(device.number("capacityInBytes"), device.number("capacityInKB") * 1024), GIB);
    }

    boolean isThin() {
        return device.flag("backing.thinProvisioned");
    }

    boolean isScrubbed() {
        return device.flag("backing.eagerlyScrub");
    }

    Ref datastore() {
        return device.ref("backing.datastore");
    }

    boolean isAt(Attributes block) {
        return bus() == Bus.of(block) && unitNumber() == block.number("unit_number");
    }

    /** Whether the block was read from this disk. A key is given again once its disk has gone, so the UUID goes first. */
    boolean is(Attributes block) {
        return block.has("uuid")
                ? block.string("uuid").equals(device.text("backing.uuid"))
                : block.number("key") == key();
    }
}
