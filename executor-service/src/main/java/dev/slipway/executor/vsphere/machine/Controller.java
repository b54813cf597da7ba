package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import dev.slipway.executor.vsphere.soap.Xml;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One of a machine's disk controllers. */
record Controller(Xml device, Bus bus) {
    private static final Map<String, String> SCSI_TYPES = Map.of(
            "pvscsi", "ParaVirtualSCSIController",
            "lsilogic", "VirtualLsiLogicController",
            "lsilogic-sas", "VirtualLsiLogicSASController",
            "buslogic", "VirtualBusLogicController");

    static List<Controller> of(Machine machine) {
        return machine.devices().stream()
                .flatMap(device -> Stream.of(Bus.values())
                        .filter(bus -> isOf(bus, device.type()))
                        .map(bus -> new Controller(device, bus)))
                .sorted(Comparator.comparing(Controller::bus).thenComparingLong(Controller::number))
                .toList();
    }

    static Optional<Controller> find(Machine machine, Bus bus, long number) {
        return of(machine).stream()
                .filter(one -> one.bus == bus && one.number() == number)
                .findFirst();
    }

    /** How many of a kind there are before the first gap in their numbers. */
    static long count(Machine machine, Bus bus) {
        return Stream.iterate(0L, number -> find(machine, bus, number).isPresent(), number -> number + 1)
                .count();
    }

    /** What the first {@code count} SCSI controllers agree on, or "mixed", or "unknown" if there are none. */
    static String agreed(Machine machine, long count, Function<Controller, String> property) {
        List<String> values = Stream.iterate(0L, number -> number < count, number -> number + 1)
                .map(number -> find(machine, Bus.SCSI, number).map(property).orElse("unknown"))
                .distinct()
                .toList();
        return values.size() > 1 ? "mixed" : values.stream().findFirst().orElse("unknown");
    }

    /** Adds the controllers that are missing, and swaps those of the wrong type from under their devices. */
    static void change(Machine machine, Attributes object, Reconfiguration changes) {
        for (Bus bus : Bus.values()) {
            String type = typeFor(bus, object.string("scsi_type"));
            for (long number = 0; number < object.number(bus.countArgument()); number++) {
                Optional<Controller> old = find(machine, bus, number);
                if (old.isPresent()
                        && (bus != Bus.SCSI
                                || old.orElseThrow().device.type().equals(type)
                                || !SCSI_TYPES.containsKey(object.string("scsi_type")))) {
                    continue;
                }
                Xml fresh = changes.newDevice(type)
                        .add("busNumber", number)
                        .addUnlessEmpty(
                                "sharedBus",
                                bus == Bus.SCSI ? old.map(Controller::sharing).orElse("noSharing") : "");
                old.ifPresent(controller -> changes.remove(controller.device, false));
                changes.add(fresh, false);
                old.ifPresent(controller -> controller
                        .devices(machine)
                        .forEach(device -> changes.edit(device.replace("controllerKey", fresh.number("key")))));
                changes.needPowerOffIf(true);
            }
        }
    }

    long number() {
        return device.number("busNumber");
    }

    long key() {
        return device.number("key");
    }

    String sharing() {
        return device.text("sharedBus");
    }

    String scsiType() {
        return SCSI_TYPES.keySet().stream()
                .filter(word -> device.type().equals(SCSI_TYPES.get(word)))
                .findFirst()
                .orElse("unknown");
    }

    List<Xml> devices(Machine machine) {
        return machine.devices().stream()
                .filter(other -> other.number("controllerKey") == key())
                .toList();
    }

    private static boolean isOf(Bus bus, String type) {
        return bus == Bus.SCSI ? SCSI_TYPES.containsValue(type) : type.equals(typeFor(bus, ""));
    }

    private static String typeFor(Bus bus, String scsiType) {
        return switch (bus) {
            case SCSI -> SCSI_TYPES.getOrDefault(scsiType, "ParaVirtualSCSIController");
            case SATA -> "VirtualAHCIController";
            case IDE -> "VirtualIDEController";
            case NVME -> "VirtualNVMEController";
        };
    }
}
