package dev.slipway.executor.aws.ec2;

import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.StateReason;

/** Waits for machines, and stops, starts and terminates them. */
final class Power {
    /** The code of the failure of a machine that ended while it was waited for. */
    static final String ENDED = "instance_terminated";

    private final Fleet fleet;
    private final Call call;

    Power(Fleet fleet, Call call) {
        this.fleet = fleet;
        this.call = call;
    }

    static boolean isEnded(Instance instance) {
        return is(instance, InstanceStateName.SHUTTING_DOWN) || is(instance, InstanceStateName.TERMINATED);
    }

    static boolean is(Instance instance, InstanceStateName state) {
        return instance.state().name() == state;
    }

    /** The machine, unless it is gone or going. One that is starting is waited for, since it may lack its addresses. */
    Optional<Instance> living(String id) {
        return call.await(() -> id + " to start", () -> {
                    Optional<Instance> found = Fleet.lookFor(Fleet.SECOND_LOOK, call, () -> fleet.instance(id, call));
                    return found.filter(instance -> is(instance, InstanceStateName.PENDING))
                                    .isPresent()
                            ? Optional.<Optional<Instance>>empty()
                            : Optional.of(found);
                })
                .filter(instance -> !isEnded(instance));
    }

    Instance require(String id) {
        return living(id)
                .orElseThrow(() -> new ProviderException(
                        "object_gone", id + " has been terminated since the plan was made. Plan again."));
    }

    /** Waits for a new machine to run and to have its addresses. One whose user data has shut it down will do too. */
    Instance awaitNew(String id, boolean publicAddress) {
        Predicate<Instance> addressed = instance -> (instance.privateIpAddress() != null
                        || instance.ipv6Address() != null
                        || !Readings.ipv6Addresses(instance).isEmpty())
                && (!publicAddress || instance.publicIpAddress() != null);
        return await(
                id,
                "to run and have an address",
                instance -> is(instance, InstanceStateName.RUNNING)
                        ? addressed.test(instance)
                        : isShutDownFromInside(instance));
    }

    /** Stops a machine for a change, and starts it again, also if the change fails. */
    void whileStopped(String id, Runnable change) {
        call.notice("Stopping " + id + " for the change.");
        fleet.send(call, ec2 -> ec2.stopInstances(request -> request.instanceIds(id)));
        try {
            await(id, "to stop", instance -> is(instance, InstanceStateName.STOPPED));
            change.run();
        } catch (ProviderException e) {
            try {
                new Power(fleet, call.aftermath(Duration.ofMinutes(5))).start(id);
            } catch (ProviderException second) {
                call.notice(id + " stays stopped. " + second.getMessage());
            }
            throw e;
        }
        start(id);
    }

    /** Returns when the machine has ended. One that is {@code young} exists even if EC2 says that it does not. */
    void terminate(String id, boolean young) {
        try {
            call.retry(
                    young ? Fleet.LAG : Duration.ZERO,
                    Fleet::isNotFound,
                    () -> fleet.session.ec2(call, ec2 -> ec2.terminateInstances(request -> request.instanceIds(id))));
        } catch (ProviderException e) {
            if (young || !Fleet.isNotFound(e)) {
                throw e;
            }
            if (living(id).isPresent()) {
                terminate(id, true);
            }
            return;
        }
        call.until(
                () -> id + " to terminate",
                () -> fleet.instance(id, call)
                        .map(instance -> is(instance, InstanceStateName.TERMINATED))
                        .orElse(true));
    }

    private void start(String id) {
        // Just after a change of type, EC2 may still plan the start with the old one.
        call.retry(
                Fleet.LAG,
                e -> AwsErrors.is(e, "IncorrectInstanceState", "IncorrectSpotRequestState")
                        || String.valueOf(e.getMessage()).contains("LaunchPlan instance type"),
                () -> fleet.send(call, ec2 -> ec2.startInstances(request -> request.instanceIds(id))));
        Instant lagging = Instant.now().plus(Fleet.LAG);
        Instance started = await(
                id,
                "to start",
                instance -> is(instance, InstanceStateName.RUNNING)
                        || (is(instance, InstanceStateName.STOPPED)
                                && Instant.now().isAfter(lagging)));
        if (!is(started, InstanceStateName.RUNNING)) {
            throw new ProviderException("instance_stopped", id + " did not start again." + reason(started));
        }
    }

    private Instance await(String id, String what, Predicate<Instance> done) {
        return call.await(() -> id + " " + what, () -> {
            Instance instance =
                    call.within(Fleet.LAG).await(() -> id + " to show in EC2", () -> fleet.instance(id, call));
            if (isEnded(instance)) {
                throw new ProviderException(ENDED, id + " was terminated before it was ready." + reason(instance));
            }
            return Optional.of(instance).filter(done);
        });
    }

    private static boolean isShutDownFromInside(Instance instance) {
        return is(instance, InstanceStateName.STOPPED)
                && instance.stateReason() != null
                && "Client.InstanceInitiatedShutdown"
                        .equals(instance.stateReason().code());
    }

    private static String reason(Instance instance) {
        return Optional.ofNullable(instance.stateReason())
                .map(StateReason::message)
                .filter(text -> !text.isEmpty())
                .map(text -> " AWS says: " + text)
                .orElse("");
    }
}
