package dev.slipway.executor.vsphere.machine;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and changes the {@code network_interface} blocks, which stand for a machine's adapters in order. */
final class Adapters {
    static final String NAME = "network_interface";

    /** The place of the first adapter on the PCI bus. */
    private static final long FIRST_UNIT = 7;

    private static final Map<String, String> TYPES = Map.of(
            "vmxnet3", "VirtualVmxnet3",
            "vmxnet3vrdma", "VirtualVmxnet3Vrdma",
            "vmxnet2", "VirtualVmxnet2",
            "vmxnet", "VirtualVmxnet",
            "e1000", "VirtualE1000",
            "e1000e", "VirtualE1000e",
            "pcnet32", "VirtualPCNet32");

    private Adapters() {}

    static List<Xml> of(Machine machine) {
        return machine.devices().stream()
                .filter(device -> TYPES.containsValue(device.type()))
                .sorted(Comparator.comparingLong(device -> device.number("unitNumber")))
                .toList();
    }

    static String type(Xml adapter) {
        return TYPES.keySet().stream()
                .filter(word -> adapter.type().equals(TYPES.get(word)))
                .findFirst()
                .orElseThrow();
    }

    /** Sets what the data source reports too. */
    static Attributes describe(Vcenter vcenter, Machine machine, Xml adapter, Attributes block, Call call) {
        return block.set("adapter_type", type(adapter))
                .set("mac_address", adapter.text("macAddress"))
                .set("network_id", Networks.id(vcenter, machine, adapter.child("backing"), call));
    }

    static void read(Vcenter vcenter, Machine machine, Attributes object, Call call) {
        object.setBlocks(
                NAME,
                of(machine).stream()
                        .map(adapter -> describe(vcenter, machine, adapter, object.newBlock(NAME), call)
                                .set("use_static_mac", isStatic(adapter))
                                .set("key", adapter.number("key"))
                                .set("device_address", "pci:0:" + adapter.number("unitNumber")))
                        .toList());
    }

    static void plan(Attributes prior, Attributes planned) {
        List<Attributes> blocks = planned.blocks(NAME);
        List<Attributes> earlier = prior.blocks(NAME);
        for (int i = 0; i < Math.min(blocks.size(), earlier.size()); i++) {
            Attributes block = blocks.get(i);
            boolean fresh = prior.flag("reboot_required") || block.differs(earlier.get(i), "adapter_type");
            if (fresh) {
                block.setUnknown("key").setUnknown("device_address");
            }
            if (!block.flag("use_static_mac") && (fresh || earlier.get(i).flag("use_static_mac"))) {
                block.setUnknown("mac_address");
            }
        }
        if (!blocks.isEmpty()) {
            planned.setBlocks(NAME, blocks);
        }
    }

    static void change(Handle handle, Machine machine, Attributes object, Reconfiguration changes) {
        List<Xml> adapters = of(machine);
        List<Attributes> blocks = object.blocks(NAME);
        long unit = FIRST_UNIT - 1;
        for (int i = 0; i < Math.max(adapters.size(), blocks.size()); i++) {
            boolean exists = i < adapters.size();
            boolean stays = exists
                    && i < blocks.size()
                    && type(adapters.get(i)).equals(blocks.get(i).string("adapter_type"));
            unit = exists ? adapters.get(i).number("unitNumber") : unit + 1;
            if (stays) {
                edit(handle, machine, adapters.get(i), blocks.get(i), changes);
            } else if (exists) {
                changes.remove(adapters.get(i), false);
                // It is the tools that make a guest let go of it.
                changes.needPowerOffIf(!machine.guest().toolsRun());
            }
            if (!stays && i < blocks.size()) {
                add(handle, machine, blocks.get(i), unit, changes);
            }
        }
    }

    private static boolean isStatic(Xml adapter) {
        return adapter.text("addressType").equalsIgnoreCase("manual");
    }

    private static void edit(Handle handle, Machine machine, Xml adapter, Attributes block, Reconfiguration changes) {
        Xml edited = adapter;
        if (!Networks.id(handle.vcenter(), machine, adapter.child("backing"), handle.call())
                .equals(block.string("network_id"))) {
            edited = edited.replace(Networks.backing(handle.vcenter(), block.string("network_id"), handle.call()));
        }
        boolean wantsStatic = block.flag("use_static_mac");
        if (wantsStatic != isStatic(adapter)
                || (wantsStatic && !adapter.text("macAddress").equalsIgnoreCase(block.string("mac_address")))) {
            edited = edited.holding(edited.without("addressType").without("macAddress").children().stream()
                    .flatMap(child -> child.name().equals("unitNumber")
                            ? Stream.concat(Stream.of(child), mac(block).stream())
                            : Stream.of(child))
                    .toList());
            changes.needPowerOffIf(true);
        }
        if (!edited.equals(adapter)) {
            changes.edit(edited);
        }
    }

    private static void add(Handle handle, Machine machine, Attributes block, long unit, Reconfiguration changes) {
        Xml adapter = changes.newDevice(requireNonNull(TYPES.get(block.string("adapter_type"))))
                .add(Networks.backing(handle.vcenter(), block.string("network_id"), handle.call()))
                .add(Xml.of("connectable")
                        .add("startConnected", true)
                        .add("allowGuestControl", true)
                        .add("connected", machine.isOn()))
                .addAll(machine.devices().stream()
                        .filter(device -> device.type().equals("VirtualPCIController"))
                        .limit(1)
                        .map(bus -> Xml.leaf("controllerKey", bus.text("key")))
                        .toList())
                .add("unitNumber", unit)
                .addAll(mac(block));
        changes.add(adapter, false);
    }

    private static List<Xml> mac(Attributes block) {
        return block.flag("use_static_mac")
                ? List.of(Xml.leaf("addressType", "manual"), Xml.leaf("macAddress", block.string("mac_address")))
                : List.of(Xml.leaf("addressType", "generated"));
    }
}
