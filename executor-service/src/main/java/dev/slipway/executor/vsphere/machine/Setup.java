package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import java.time.Instant;

/** Takes a new clone to a guest that can be reached. Each step is skipped if the machine shows that it was taken. */
final class Setup {
    private Setup() {}

    static void finish(Handle handle, Attributes object) {
        Machine clone = handle.idle();
        GuestWait wait = new GuestWait(handle, object, true);
        clone.unfinishedSince().ifPresent(since -> {
            if (clone.isOff()) {
                new Hardware(handle, null, object).apply();
                customise(handle, object, since);
            }
            Power.on(handle, object);
            wait.forCustomization(since);
        });
        wait.forNetwork();
        handle.change(machine -> machine.unfinishedSince()
                .ifPresent(since ->
                        new Reconfiguration().option(Machine.UNFINISHED, "").send(handle, machine)));
    }

    private static void customise(Handle handle, Attributes object, Instant since) {
        if (Customization.timeout(object).isPresent()) {
            handle.change(machine -> {
                if (!machine.hasPendingCustomization()
                        && !handle.vcenter()
                                .events()
                                .of(handle.ref(), since, handle.call())
                                .started()) {
                    Customization.send(handle, machine, object);
                }
            });
        }
    }
}
