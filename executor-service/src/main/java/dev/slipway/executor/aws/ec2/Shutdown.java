package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.executor.cloud.Call;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.AttributeBooleanValue;
import software.amazon.awssdk.services.ec2.model.AttributeValue;
import software.amazon.awssdk.services.ec2.model.InstanceAttributeName;
import software.amazon.awssdk.services.ec2.model.ModifyInstanceAttributeRequest;

/** The arguments of an {@code aws_instance} that say whether and how it may be stopped or terminated. */
final class Shutdown {
    static final String NO_STOP = "disable_api_stop";
    static final String NO_TERMINATION = "disable_api_termination";
    static final String BEHAVIOR = "instance_initiated_shutdown_behavior";

    private final Fleet fleet;
    private final Attributes machine;
    private final String id;
    private final Call call;

    Shutdown(Fleet fleet, Attributes machine, Call call) {
        this.fleet = fleet;
        this.machine = machine;
        this.id = machine.string("id");
        this.call = call;
    }

    /** Each takes a request for each machine, so only those are read that are unknown, or not as AWS has them by default. */
    void read() {
        Stream.of(NO_STOP, NO_TERMINATION)
                .filter(name -> !machine.isKnown(name) || machine.flag(name))
                .forEach(name -> machine.set(name, isProtected(name)));
        if (!machine.isKnown(BEHAVIOR) || machine.string(BEHAVIOR).equals("terminate")) {
            AttributeValue behavior = Readings.attribute(
                            fleet, id, InstanceAttributeName.INSTANCE_INITIATED_SHUTDOWN_BEHAVIOR, call)
                    .instanceInitiatedShutdownBehavior();
            machine.set(BEHAVIOR, behavior == null ? "" : behavior.value());
        }
    }

    /** Fills in the defaults of a new machine, and makes sure of the protection that its launch asked for. */
    void complete() {
        for (String name : List.of(NO_STOP, NO_TERMINATION)) {
            machine.set(name, machine.flag(name));
            if (machine.flag(name) && !isProtected(name)) {
                protect(name, true);
            }
        }
        if (!machine.isKnown(BEHAVIOR) && !machine.has("instance_market_options")) {
            machine.set(BEHAVIOR, "stop");
        }
    }

    /** Protection is lifted before a restart, and given after it. */
    void update(Attributes prior, Runnable restart) {
        List<String> changed = Stream.of(NO_STOP, NO_TERMINATION)
                .filter(name -> machine.flag(name) != prior.flag(name))
                .toList();
        changed.stream().filter(prior::flag).forEach(name -> protect(name, false));
        restart.run();
        changed.stream().filter(machine::flag).forEach(name -> protect(name, true));
        if (machine.has(BEHAVIOR) && machine.differs(prior, BEHAVIOR)) {
            fleet.send(
                    call,
                    ec2 -> ec2.modifyInstanceAttribute(request -> request.instanceId(id)
                            .attribute(InstanceAttributeName.INSTANCE_INITIATED_SHUTDOWN_BEHAVIOR)
                            .value(machine.string(BEHAVIOR))));
        }
    }

    void lift() {
        protect(NO_TERMINATION, false);
        protect(NO_STOP, false);
    }

    private boolean isProtected(String name) {
        AttributeBooleanValue value = name.equals(NO_STOP)
                ? Readings.attribute(fleet, id, InstanceAttributeName.DISABLE_API_STOP, call)
                        .disableApiStop()
                : Readings.attribute(fleet, id, InstanceAttributeName.DISABLE_API_TERMINATION, call)
                        .disableApiTermination();
        return value != null && Boolean.TRUE.equals(value.value());
    }

    private void protect(String name, boolean on) {
        AttributeBooleanValue value = AttributeBooleanValue.builder().value(on).build();
        ModifyInstanceAttributeRequest.Builder request =
                ModifyInstanceAttributeRequest.builder().instanceId(id);
        ModifyInstanceAttributeRequest change =
                (name.equals(NO_STOP) ? request.disableApiStop(value) : request.disableApiTermination(value)).build();
        fleet.send(call, ec2 -> ec2.modifyInstanceAttribute(change));
    }
}
