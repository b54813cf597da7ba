package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.vsphere.Bus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.vcenter.Kind;
import dev.slipway.executor.vsphere.vcenter.Names;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import dev.slipway.hcl.value.Text;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code vsphere_virtual_machine}. */
public final class VirtualMachineType implements CloudType<Vcenter> {
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Map<String, String> POWER_STATES = Map.of("poweredOn", "on", "poweredOff", "off");

    @Override
    public void plan(@Nullable Attributes prior, Attributes configured, Attributes planned, Set<String> replacing) {
        if (prior == null) {
            MachinePlan.creation(planned);
            return;
        }
        // A block that comes or goes is only recorded: an imported machine has none.
        if (!prior.has("clone") || !MachinePlan.isSet(planned, "clone")) {
            replacing.remove("clone");
        }
        if (replacing.isEmpty()) {
            MachinePlan.update(prior, configured, planned);
        }
    }

    @Override
    public String prepare(Vcenter vcenter, Attributes object, Call call) {
        return Cloning.prepare(vcenter, object, call);
    }

    @Override
    public void launch(Vcenter vcenter, Attributes object, Intent intent, Call call) {
        identify(Cloning.of(vcenter, intent).launch(object, call), object);
    }

    @Override
    public boolean find(Vcenter vcenter, Attributes object, Intent intent, Call call) {
        Optional<Machine> found = Cloning.of(vcenter, intent).find(intent.storedAt(), call);
        found.ifPresent(machine -> identify(machine, object));
        return found.isPresent();
    }

    @Override
    public void finish(Vcenter vcenter, Attributes object, Intent intent, Call call) {
        Setup.finish(new Handle(vcenter, existing(vcenter, object, call), call), object);
    }

    @Override
    public boolean read(Vcenter vcenter, Attributes object, Call call) {
        Optional<Machine> found = Machine.of(vcenter, object, call);
        found.ifPresent(machine -> read(vcenter, machine, object, call));
        return found.isPresent();
    }

    @Override
    public void update(Vcenter vcenter, Attributes prior, Attributes object, Call call) {
        Settings.check(vcenter, object);
        Machine machine = existing(vcenter, object, call);
        Handle handle = new Handle(vcenter, machine, call);
        Placement.change(handle, prior, object);
        if (machine.unfinishedSince().isPresent()) {
            Setup.finish(handle, object);
        }
        Hardware hardware = new Hardware(handle, prior.flag("reboot_required") ? null : prior, object);
        try {
            hardware.apply();
        } catch (ProviderException e) {
            if (hardware.hasStopped()) {
                restart(handle, object);
            }
            throw e;
        }
        // An earlier executor may have stopped it, and made the change too.
        if ((hardware.hasChanged() || prior.string("power_state").equals("on"))
                && !handle.look().isOn()) {
            Power.on(handle, object);
            new GuestWait(handle, object, false).forNetwork();
        }
    }

    @Override
    public void delete(Vcenter vcenter, Attributes object, Call call) {
        try {
            Machine.of(vcenter, object, call)
                    .map(machine -> new Handle(vcenter, machine, call))
                    .ifPresent(handle -> {
                        Power.off(handle, object, true);
                        handle.change(machine -> {
                            Reconfiguration changes = new Reconfiguration();
                            Disks.spare(machine, object, changes);
                            changes.send(handle, machine);
                            handle.run("destroy", handle.method("Destroy_Task"));
                        });
                    });
        } catch (ProviderException e) {
            if (!Faults.is(e, Faults.NOT_FOUND)
                    || Machine.of(vcenter, object, call).isPresent()) {
                throw e;
            }
        }
    }

    @Override
    public void importId(Vcenter vcenter, String id, Attributes object, Call call) {
        Machine machine = (UUID_FORM.matcher(id).matches()
                        ? Machine.withUuid(vcenter, id, call)
                        : Machine.at(vcenter, vcenter.inventory().find(Kind.MACHINE, id, "", call), call))
                .orElseThrow(() -> new ProviderException(
                        "import_missing", "vCenter has no virtual machine " + Text.quote(id) + "."));
        if (machine.isTemplate()) {
            throw new ProviderException("import_template", machine.name() + " is a template, and cannot be imported.");
        }
        if (machine.unfinishedSince().isPresent()) {
            throw new ProviderException(
                    "import_unfinished",
                    machine.name()
                            + " is a clone that a run has not finished. Apply that stack again, or remove the machine's advanced setting "
                            + Machine.UNFINISHED + ".");
        }
        identify(machine, object);
        object.set("imported", true).setUnknown(Disks.NAME);
        // SATA and NVMe controllers are counted only if they have disks, so that the defaults fit most machines.
        for (Bus bus : Bus.values()) {
            if (bus == Bus.SCSI || Disk.of(machine).stream().anyMatch(disk -> disk.bus() == bus)) {
                object.set(bus.countArgument(), Controller.count(machine, bus));
            }
        }
    }

    private static void identify(Machine machine, Attributes object) {
        object.set("id", machine.uuid())
                .set("uuid", machine.uuid())
                .set("moid", machine.ref().id());
    }

    private static Machine existing(Vcenter vcenter, Attributes object, Call call) {
        return Machine.of(vcenter, object, call)
                .orElseThrow(() -> new ProviderException("object_gone", object.string("name") + " has been deleted."));
    }

    private static void read(Vcenter vcenter, Machine machine, Attributes object, Call call) {
        // A create or an update has just settled the addresses, and a guest's reports come and go as it starts.
        boolean settled = !object.isKnown("change_version") && object.isKnown("default_ip_address");
        identify(machine, object);
        object.set("change_version", machine.config().text("changeVersion"))
                .set("power_state", POWER_STATES.getOrDefault(machine.powerState(), "suspended"))
                .set("vmware_tools_status", machine.properties().text("guest.toolsRunningStatus"))
                .set("reboot_required", machine.unfinishedSince().isPresent());
        if (object.flag("reboot_required")) {
            // It still has the template's hardware and addresses, which are no drift.
            return;
        }
        if (!Names.same(object.string("name"), machine.config().text("name"))) {
            object.set("name", machine.name());
        }
        Settings.read(vcenter, machine, object);
        Placement.read(vcenter, machine, object, call);
        ExtraConfig.read(machine, object);
        Disks.read(machine, object);
        Adapters.read(vcenter, machine, object, call);
        if (object.number("scsi_controller_count") > 0) {
            object.set(
                    "scsi_type",
                    Controller.agreed(machine, object.number("scsi_controller_count"), Controller::scsiType));
        }
        if (!settled) {
            machine.guest().read(object, Customization.fixedAddresses(object), object.strings("ignored_guest_ips"));
        }
    }

    /** A change that has failed should not leave a machine off that was running. */
    private static void restart(Handle handle, Attributes object) {
        try {
            Power.on(
                    new Handle(
                            handle.vcenter(),
                            handle.ref(),
                            handle.name(),
                            handle.call().aftermath(Duration.ofMinutes(2))),
                    object);
        } catch (ProviderException e) {
            handle.call().notice(handle.name() + " could not be started again. " + e.getMessage());
        }
    }
}
