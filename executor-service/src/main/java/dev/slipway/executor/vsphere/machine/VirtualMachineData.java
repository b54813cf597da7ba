package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;
import java.util.List;
import java.util.Optional;

/** The data source {@code vsphere_virtual_machine}. */
public final class VirtualMachineData implements CloudDataSource<Vcenter> {
    @Override
    public void read(Vcenter vcenter, Attributes object, Call call) {
        Machine machine = find(vcenter, object, call)
                .orElseThrow(() -> new ProviderException(
                        "not_found",
                        "vCenter has no virtual machine "
                                + Text.quote(object.string("uuid") + object.string("moid") + object.string("name"))
                                + "."));
        long controllers = object.number("scsi_controller_scan_count");
        object.set("id", machine.uuid())
                .set("uuid", machine.uuid())
                .set("moid", machine.ref().id())
                .set("name", machine.name())
                .set("instance_uuid", machine.config().text("instanceUuid"))
                .set("change_version", machine.config().text("changeVersion"))
                .set("scsi_type", Controller.agreed(machine, controllers, Controller::scsiType))
                .set("scsi_bus_sharing", Controller.agreed(machine, controllers, Controller::sharing))
                .set(
                        "vtpm",
                        machine.devices().stream()
                                .anyMatch(device -> device.type().equals("VirtualTPM")))
                .setStrings(
                        "network_interface_types",
                        Adapters.of(machine).stream().map(Adapters::type).toList())
                .setBlocks(
                        "network_interfaces",
                        Adapters.of(machine).stream()
                                .map(adapter -> Adapters.describe(
                                        vcenter, machine, adapter, object.newBlock("network_interfaces"), call))
                                .toList())
                .setBlocks(
                        "disks",
                        Disk.of(machine).stream()
                                .filter(disk -> disk.controller().number()
                                        < object.number(disk.bus().word() + "_controller_scan_count"))
                                .map(disk -> object.newBlock("disks")
                                        .set("label", disk.device().text("deviceInfo.label"))
                                        .set("size", disk.size())
                                        .set("unit_number", disk.unitNumber())
                                        .set("thin_provisioned", disk.isThin())
                                        .set("eagerly_scrub", disk.isScrubbed()))
                                .toList());
        Settings.read(vcenter, machine, object);
        machine.guest().read(object, List.of(), List.of());
    }

    private static Optional<Machine> find(Vcenter vcenter, Attributes object, Call call) {
        if (object.has("uuid")) {
            return Machine.withUuid(vcenter, object.string("uuid"), call);
        }
        if (object.has("moid")) {
            return Machine.at(vcenter, Machine.ref(object.string("moid")), call);
        }
        String path = object.findString("folder").map(folder -> folder + "/").orElse("") + object.string("name");
        return Machine.at(
                vcenter, vcenter.inventory().find(Kind.MACHINE, path, object.string("datacenter_id"), call), call);
    }
}
