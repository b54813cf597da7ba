package dev.slipway.executor.aws.ec2;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;
import software.amazon.awssdk.services.ec2.model.SpotInstanceState;
import software.amazon.awssdk.services.ec2.model.SpotInstanceStateFault;
import software.amazon.awssdk.services.ec2.model.SpotInstanceStatus;

/** Waits for spot requests, and withdraws them. */
final class SpotMarket {
    /** The code of the failure of a request that AWS cannot fulfil. */
    static final String UNFULFILLED = "spot_unfulfilled";

    /** The statuses of an open request that time alone will change. */
    private static final Set<String> UNDER_WAY = Set.of(
            "",
            "start",
            "pending-evaluation",
            "pending-fulfillment",
            "fulfilled",
            "not-scheduled-yet",
            "launch-group-constraint");

    /** The statuses of a request whose machine exists. */
    private static final Set<String> SERVED = Set.of("fulfilled", "request-canceled-and-instance-running");

    private static final Set<String> STANDING = Set.of("open", "active", "disabled");

    private final Fleet fleet;
    private final Call call;
    private String lastStatus = "";

    SpotMarket(Fleet fleet, Call call) {
        this.fleet = fleet;
        this.call = call;
    }

    static String status(SpotInstanceRequest request) {
        return Optional.ofNullable(request.status())
                .map(SpotInstanceStatus::code)
                .orElse("");
    }

    static Optional<String> machineOf(SpotInstanceRequest request) {
        return Optional.ofNullable(request.instanceId()).filter(id -> !id.isEmpty());
    }

    /** Whether {@link #awaitMachine} has had sight of the request. Until then, that it does not show proves nothing. */
    boolean hasSeenRequest() {
        return !lastStatus.isEmpty();
    }

    /** A request that AWS is still working on is given a while, so that it comes with its machine. */
    Optional<SpotInstanceRequest> current(String id) {
        Optional<SpotInstanceRequest> found = look(id);
        if (found.filter(SpotMarket::isPending).isEmpty()) {
            return found;
        }
        return Fleet.lookFor(
                        Duration.ofMinutes(1),
                        call,
                        () -> fleet.request(id, call).filter(request -> !isPending(request)))
                .or(() -> found);
    }

    /** Whether the request has a machine now, or may yet get one. */
    boolean isLive(SpotInstanceRequest request) {
        return STANDING.contains(request.stateAsString())
                || machineOf(request).flatMap(new Power(fleet, call)::living).isPresent();
    }

    /** Gives the id of the machine. A request that AWS holds back or closes is a failure, in AWS's words. */
    String awaitMachine(String id) {
        return call.await(() -> "a machine for the spot request " + id + lastStatus, () -> {
            SpotInstanceRequest request =
                    call.within(Fleet.LAG).await(() -> id + " to show in EC2", () -> fleet.request(id, call));
            lastStatus = " (" + words(request) + ")";
            if (machineOf(request).isEmpty()
                    && !(STANDING.contains(request.stateAsString()) && UNDER_WAY.contains(status(request)))) {
                throw new ProviderException(
                        UNFULFILLED,
                        "AWS did not fulfil the spot request " + id + ". It says: " + words(request) + ".");
            }
            return machineOf(request);
        });
    }

    /**
     * Cancels a request, and then terminates its machines. In the other order, a persistent one would launch another.
     *
     * @param known the machine in the state, which may not be the current one, or nothing
     */
    void withdraw(String id, String known) {
        List<SpotInstanceRequest> sightings = new ArrayList<>();
        look(id).ifPresent(sightings::add);
        if (!sightings.isEmpty() && STANDING.contains(sightings.getFirst().stateAsString())) {
            fleet.send(call, ec2 -> ec2.cancelSpotInstanceRequests(request -> request.spotInstanceRequestIds(id)));
            call.until(() -> "AWS to cancel " + id, () -> {
                Optional<SpotInstanceRequest> now = fleet.request(id, call);
                now.ifPresent(sightings::add);
                return now.filter(request -> STANDING.contains(request.stateAsString()))
                        .isEmpty();
            });
            if (sightings.getFirst().state() == SpotInstanceState.OPEN) {
                // A machine that was on its way is named only afterwards.
                Fleet.lookFor(
                                Fleet.SECOND_LOOK,
                                call,
                                () -> fleet.request(id, call).filter(request -> SERVED.contains(status(request))))
                        .ifPresent(sightings::add);
            }
        }
        Map<String, Boolean> machines = new LinkedHashMap<>();
        sightings.forEach(request -> machineOf(request)
                .ifPresent(machine -> machines.merge(machine, SERVED.contains(status(request)), Boolean::logicalOr)));
        if (!known.isEmpty()) {
            machines.put(known, false);
        }
        machines.forEach(new Power(fleet, call)::terminate);
    }

    private Optional<SpotInstanceRequest> look(String id) {
        return Fleet.lookFor(Fleet.SECOND_LOOK, call, () -> fleet.request(id, call));
    }

    private static boolean isPending(SpotInstanceRequest request) {
        return request.state() == SpotInstanceState.OPEN
                && status(request).startsWith("pending-")
                && machineOf(request).isEmpty();
    }

    private static String words(SpotInstanceRequest request) {
        Stream<Optional<String>> parts = Stream.of(
                Optional.of(status(request)),
                Optional.ofNullable(request.status()).map(SpotInstanceStatus::message),
                Optional.ofNullable(request.fault()).map(SpotInstanceStateFault::message));
        return parts.flatMap(Optional::stream)
                .filter(part -> !part.isBlank())
                .map(part -> part.strip().replaceAll("\\.$", ""))
                .distinct()
                .collect(Collectors.joining(": "));
    }
}
