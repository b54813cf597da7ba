package dev.slipway.executor.vsphere.machine;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Faults;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Starts and stops a machine. */
final class Power {
    private Power() {}

    static void on(Handle handle, Attributes object) {
        Handle limited = handle.within(
                Duration.ofSeconds(object.findNumber("poweron_timeout").orElse(300L)));
        limited.change(machine -> {
            if (!machine.isOn()) {
                limited.run("power on", limited.method("PowerOnVM_Task"));
            }
        });
    }

    /** Asks the guest to shut down, where its tools run. With {@code force}, one that does not has its power cut. */
    static void off(Handle handle, Attributes object, boolean force) {
        handle.change(machine -> {
            if (machine.isOff()) {
                return;
            }
            if (machine.isOn() && machine.guest().toolsRun()) {
                long minutes = object.findNumber("shutdown_wait_timeout").orElse(3L);
                if (shutDown(handle, Duration.ofMinutes(minutes))) {
                    return;
                }
                if (!force) {
                    throw new ProviderException(
                            "shutdown_failed",
                            "The guest of " + handle.name() + " did not shut down, and force_power_off is false. "
                                    + handle.look().guest().describe());
                }
                handle.call().notice("The guest of " + handle.name() + " did not shut down, so its power is cut.");
            }
            handle.run("power off", handle.method("PowerOffVM_Task"));
        });
    }

    private static boolean shutDown(Handle handle, Duration limit) {
        try {
            handle.vcenter().connection().tell(handle.method("ShutdownGuest"), handle.call());
        } catch (ProviderException e) {
            if (Faults.is(e, "ToolsUnavailable")) {
                return false;
            }
            // Its tools may be gone already, so a second look would cut the power of a guest that is shutting down.
            if (!Faults.isLostReply(e)) {
                throw e;
            }
        }
        Instant end = Instant.now().plus(limit);
        return handle.call().await(() -> "the guest of " + handle.name() + " to shut down", () -> {
            boolean off = handle.vcenter()
                    .collector()
                    .get(handle.ref(), handle.call(), "runtime.powerState")
                    .text("runtime.powerState")
                    .equals("poweredOff");
            return off || Instant.now().isAfter(end) ? Optional.of(off) : Optional.empty();
        });
    }
}
