package dev.slipway.executor.vsphere.machine;

import dev.slipway.executor.vsphere.soap.Xml;
import java.util.Comparator;
import java.util.List;

/** Gathers the parts of a {@code VirtualMachineConfigSpec}, in any order. */
final class Reconfiguration {
    private static final List<String> ORDER = List.of("""
            changeVersion name instanceUuid guestId alternateGuestName annotation tools flags numCPUs numCoresPerSocket
            memoryMB memoryHotAddEnabled cpuHotAddEnabled cpuHotRemoveEnabled deviceChange cpuAllocation memoryAllocation
            latencySensitivity extraConfig swapPlacement bootOptions firmware memoryReservationLockedToMax nestedHVEnabled
            vPMCEnabled""".split("\\s", -1));

    private Xml parts = Xml.of("spec");
    private boolean needsPowerOff;
    private int lastKey = -100;

    boolean isEmpty() {
        return parts.children().isEmpty();
    }

    boolean needsPowerOff() {
        return needsPowerOff;
    }

    void needPowerOffIf(boolean condition) {
        needsPowerOff |= condition;
    }

    /** The members of one group, such as {@code tools}, must come in their order. */
    Reconfiguration set(String path, String value) {
        parts = parts.addAt(path, Xml.leaf(path, value));
        return this;
    }

    /** An empty value removes the key. */
    Reconfiguration option(String key, String value) {
        parts = parts.add(Xml.typed("extraConfig", "OptionValue")
                .add("key", key)
                .add(new Xml("value", "xsd:string", "", value, List.of())));
        return this;
    }

    /** A device to {@link #add}, with a key that stands until vCenter has chosen one. */
    Xml newDevice(String type) {
        return Xml.typed("device", type).add("key", --lastKey);
    }

    void add(Xml device, boolean createFile) {
        device("add", createFile ? "create" : "", device);
    }

    void edit(Xml device) {
        device("edit", "", device);
    }

    void remove(Xml device, boolean destroyFile) {
        device("remove", destroyFile ? "destroy" : "", device);
    }

    Xml spec(String name) {
        return Xml.of(name)
                .addAll(parts.children().stream()
                        .sorted(Comparator.comparingInt(part -> ORDER.indexOf(part.name())))
                        .toList());
    }

    /** vCenter refuses it if the machine is no longer as it was seen, so a request that is repeated adds nothing twice. */
    void send(Handle handle, Machine seen) {
        if (!isEmpty()) {
            Xml spec = Xml.of("spec")
                    .addUnlessEmpty("changeVersion", seen.config().text("changeVersion"))
                    .addAll(spec("spec").children());
            handle.run("reconfigure", handle.method("ReconfigVM_Task").add(spec));
        }
    }

    private void device(String operation, String fileOperation, Xml device) {
        parts = parts.add(Xml.typed("deviceChange", "VirtualDeviceConfigSpec")
                .add("operation", operation)
                .addUnlessEmpty("fileOperation", fileOperation)
                .add(device));
    }
}
