package dev.slipway.executor.aws.ec2;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.RequestSpotInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;
import software.amazon.awssdk.services.ec2.model.Tag;

/** {@code aws_spot_instance_request}: a request, together with the first machine that fulfils it. */
public final class SpotRequestResource implements CloudType<AwsSession> {
    private static final String MACHINE = "spot_instance_id";

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior != null) {
            MachinePlan.amend(prior, planned, replacing);
            if (!prior.has(MACHINE)) {
                // Nothing may go ahead without the machine, and a request that has none is cheap to make again.
                replacing.add(MACHINE);
            }
        }
    }

    @Override
    public void launch(AwsSession session, Attributes object, Intent intent, Call call) {
        Fleet fleet = Fleet.of(session);
        RequestSpotInstancesRequest request =
                LaunchRequests.prepared(fleet, object, call).spot(intent);
        Supplier<String> launch = () -> session.ec2Once(call, ec2 -> ec2.requestSpotInstances(request))
                .spotInstanceRequests()
                .getFirst()
                .spotInstanceRequestId();
        object.set("id", new Launching(launch, search(fleet, intent, call), call).run());
    }

    @Override
    public boolean find(AwsSession session, Attributes object, Intent intent, Call call) {
        return Launching.find(object, intent, call, search(Fleet.of(session), intent, call));
    }

    @Override
    public void finish(AwsSession session, Attributes object, Intent intent, Call call) {
        Fleet fleet = Fleet.of(session);
        SpotMarket market = new SpotMarket(fleet, call);
        Instance instance;
        try {
            object.set(MACHINE, market.awaitMachine(object.string("id")));
            instance =
                    new Power(fleet, call).awaitNew(object.string(MACHINE), object.flag("associate_public_ip_address"));
        } catch (ProviderException e) {
            boolean hopeless =
                    market.hasSeenRequest() && (!object.has(MACHINE) || e.code().equals(Power.ENDED));
            throw hopeless ? giveUp(session, object, e, call) : e;
        }
        Settings settings = new Settings(fleet, instance, object, call);
        settings.changeCredits();
        settings.complete(object.entries("tags_all"));
        settings.awaitPassword();
    }

    @Override
    public boolean read(AwsSession session, Attributes object, Call call) {
        Fleet fleet = Fleet.of(session);
        SpotMarket market = new SpotMarket(fleet, call);
        Optional<SpotInstanceRequest> request = market.current(object.string("id"));
        request.ifPresentOrElse(found -> describe(found, object), () -> object.set("spot_request_state", "cancelled"));
        // A later machine of a persistent request has had no tags and no provisioners, so it never stands in for the
        // first.
        if (!object.has(MACHINE)) {
            object.set(MACHINE, request.flatMap(SpotMarket::machineOf).orElse(""));
        }
        Instance instance = object.findString(MACHINE)
                .flatMap(new Power(fleet, call)::living)
                .orElse(null);
        if (instance == null) {
            object.set("instance_state", object.has(MACHINE) ? MachinePlan.TAKEN_BACK : "");
            return request.filter(market::isLive).isPresent();
        }
        List<Tag> tags = request.map(SpotInstanceRequest::tags).orElse(instance.tags());
        Readings.describe(fleet, instance, object);
        new Disks(fleet, instance, session.tags().visible(tags), call).read(object);
        // A tag counts when the machine has it too. A request that Terraform made never gave the machine any.
        session.tags()
                .read(
                        object,
                        Fleet.intentIn(tags).isEmpty()
                                ? tags
                                : tags.stream()
                                        .filter(instance.tags()::contains)
                                        .toList());
        Readings.inquire(fleet, instance.instanceId(), object, call);
        return true;
    }

    @Override
    public void update(AwsSession session, Attributes prior, Attributes object, Call call) {
        Fleet fleet = Fleet.of(session);
        Settings settings = new Settings(fleet, new Power(fleet, call).require(prior.string(MACHINE)), object, call);
        if (object.differs(prior, "tags_all")) {
            new SpotMarket(fleet, call)
                    .current(prior.string("id"))
                    .ifPresent(request -> fleet.retag(
                            request.spotInstanceRequestId(),
                            request.tags(),
                            prior.entries("tags_all").keySet(),
                            object.entries("tags_all"),
                            call));
        }
        settings.update(prior, object.entries("tags_all"));
        settings.awaitPassword();
    }

    @Override
    public void delete(AwsSession session, Attributes object, Call call) {
        new SpotMarket(Fleet.of(session), call).withdraw(object.string("id"), object.string(MACHINE));
    }

    /** An open request would launch a machine later, when nobody is there to provision it. */
    private ProviderException giveUp(AwsSession session, Attributes object, ProviderException cause, Call call) {
        String outcome = " The request has been cancelled.";
        try {
            delete(session, object, call.aftermath(Duration.ofMinutes(5)));
            object.set("id", "");
        } catch (ProviderException e) {
            outcome = " The request stays in the state, since it could not be withdrawn: " + e.getMessage();
        }
        return cause.status() == StepStatus.CANCELLED
                ? cause
                : new ProviderException(cause.code(), cause.getMessage() + outcome);
    }

    private static Supplier<Optional<String>> search(Fleet fleet, Intent intent, Call call) {
        return () -> fleet.request(intent, call).map(SpotInstanceRequest::spotInstanceRequestId);
    }

    private static void describe(SpotInstanceRequest request, Attributes object) {
        object.set("spot_request_state", request.stateAsString())
                .set("spot_bid_status", SpotMarket.status(request))
                .set("spot_type", request.typeAsString())
                .set("spot_price", request.spotPrice())
                .set("launch_group", request.launchGroup())
                .set(
                        "instance_interruption_behavior",
                        requireNonNullElse(request.instanceInterruptionBehaviorAsString(), "terminate"));
        Optional.ofNullable(request.validFrom()).ifPresent(time -> object.set("valid_from", time.toString()));
        Optional.ofNullable(request.validUntil()).ifPresent(time -> object.set("valid_until", time.toString()));
    }
}
