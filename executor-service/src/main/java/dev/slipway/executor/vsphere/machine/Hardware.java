package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.vsphere.vcenter.Names;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Makes a machine's settings and devices as planned, and stops the machine if that takes it. */
final class Hardware {
    private final Handle handle;
    private final @Nullable Attributes prior;
    private final Attributes object;
    private boolean changed;
    private boolean stopped;

    /** @param prior absent for a new clone */
    Hardware(Handle handle, @Nullable Attributes prior, Attributes object) {
        this.handle = handle;
        this.prior = prior;
        this.object = object;
    }

    /** Newer devices need the newer hardware, and a disk needs the key that vCenter gives its controller. */
    void apply() {
        handle.change(machine -> {
            Machine now = upgrade(machine);
            now = reconfigure(now, (seen, changes) -> Controller.change(seen, object, changes)) ? handle.look() : now;
            reconfigure(now, this::gather);
        });
    }

    boolean hasChanged() {
        return changed;
    }

    boolean hasStopped() {
        return stopped;
    }

    private Machine upgrade(Machine machine) {
        if (object.number("hardware_version") <= machine.hardwareVersion()) {
            return machine;
        }
        changed = true;
        stop(machine);
        handle.run(
                "upgrade",
                handle.method("UpgradeVM_Task")
                        .add("version", "vmx-%02d".formatted(object.number("hardware_version"))));
        return handle.look();
    }

    private void gather(Machine machine, Reconfiguration changes) {
        if (!Names.same(machine.config().text("name"), object.string("name"))) {
            changes.set("name", Names.escape(object.string("name")));
        }
        Settings.change(handle.vcenter(), machine, object, changes);
        ExtraConfig.change(machine, prior, object, changes);
        Disks.change(handle, machine, prior, object, changes);
        Adapters.change(handle, machine, object, changes);
    }

    /** Says whether there was anything to change. */
    private boolean reconfigure(Machine machine, BiConsumer<Machine, Reconfiguration> gather) {
        Reconfiguration changes = new Reconfiguration();
        gather.accept(machine, changes);
        if (changes.needsPowerOff() && !machine.isOff()) {
            stop(machine);
            reconfigure(handle.look(), gather);
        } else {
            changes.send(handle, machine);
        }
        changed |= !changes.isEmpty();
        return !changes.isEmpty();
    }

    private void stop(Machine machine) {
        if (!machine.isOff()) {
            handle.call()
                    .notice("Shutting " + handle.name() + " down, since it cannot take this change while it runs.");
            stopped = true;
            Power.off(handle, object, object.findFlag("force_power_off").orElse(true));
        }
    }
}
