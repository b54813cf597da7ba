package dev.slipway.executor.vsphere.vcenter;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.vsphere.soap.Connection;
import dev.slipway.executor.vsphere.soap.Faults;
import dev.slipway.executor.vsphere.soap.Ref;
import dev.slipway.executor.vsphere.soap.Xml;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Starts vCenter's tasks, and waits for them. */
public final class Tasks {
    private final Connection connection;
    private final Collector collector;
    /** An object lists its tasks for some minutes after they end. */
    private final Set<Ref> ended = ConcurrentHashMap.newKeySet();

    Tasks(Connection connection, Collector collector) {
        this.connection = connection;
        this.collector = collector;
    }

    /** Whether the {@code TaskInfo} is of a task that is queued or running. */
    public static boolean isUnderWay(Xml info) {
        return List.of("queued", "running").contains(info.text("state"));
    }

    /** Gives the task's result, or throws its fault. {@code action} is as in "clone web-1". */
    public Xml run(String action, Xml request, Call call) {
        Ref task = connection.tell(request, call).ref("returnval");
        Xml info = call.await(
                () -> "vCenter to " + action,
                () -> Optional.of(info(task, call)).filter(now -> !isUnderWay(now)));
        return switch (info.text("state")) {
            case "success" -> info.child("result");
            case "error" -> throw Faults.of(action, info.child("error"));
            default ->
                throw ProviderException.uncertain(
                        Faults.NO_REPLY,
                        "vCenter has forgotten its task to " + action + ", as it does when it restarts.");
        };
    }

    public boolean hasEnded(Ref task, Call call) {
        return ended.contains(task) || !isUnderWay(info(task, call));
    }

    /** The task's {@code TaskInfo}, which is empty once vCenter has forgotten it. */
    public Xml info(Ref task, Call call) {
        try {
            Xml info = collector.find(task, call, "info").orElse(Xml.of("task")).child("info");
            if (!isUnderWay(info)) {
                ended.add(task);
            }
            return info;
        } catch (ProviderException e) {
            // The task goes on, whatever keeps us from seeing it.
            throw e.status() == StepStatus.FAILED ? ProviderException.uncertain(Faults.NO_REPLY, e.getMessage()) : e;
        }
    }
}
