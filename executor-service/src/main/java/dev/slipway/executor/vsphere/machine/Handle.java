package dev.slipway.executor.vsphere.machine;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import dev.slipway.executor.vsphere.vcenter.Vcenter;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** One operation's hold on one machine. */
record Handle(Vcenter vcenter, Ref ref, String name, Call call) {
    Handle(Vcenter vcenter, Machine machine, Call call) {
        this(vcenter, machine.ref(), machine.name(), call);
    }

    Handle within(Duration limit) {
        return new Handle(vcenter, ref, name, call.within(limit));
    }

    /** The machine once no task is at work on it, such as one that an earlier executor started. */
    Machine idle() {
        Machine machine = look();
        List<Ref> busy = machine.properties().refs("recentTask").stream()
                .filter(task -> !vcenter.tasks().hasEnded(task, call))
                .toList();
        if (busy.isEmpty()) {
            return machine;
        }
        busy.forEach(task -> call.until(
                () -> "the task " + task + " on " + name + " to end",
                () -> vcenter.tasks().hasEnded(task, call)));
        return look();
    }

    /** Takes a step that does only what the machine lacks. After a passing fault or a lost reply it looks again first. */
    void change(Consumer<Machine> step) {
        call.retry(
                Connection.PATIENCE,
                failure -> Faults.isPassing(failure) || Faults.is(failure, "InvalidPowerState", "InvalidState"),
                () -> {
                    step.accept(idle());
                    return ref;
                });
    }

    Xml method(String method) {
        return Xml.method(method, ref);
    }

    /** {@code verb} is as in "power on". */
    void run(String verb, Xml request) {
        vcenter.tasks().run(verb + " " + name, request, call);
    }

    Machine look() {
        return Machine.at(vcenter, ref, call)
                .orElseThrow(() -> new ProviderException(Faults.NOT_FOUND, name + " has been deleted."));
    }
}
