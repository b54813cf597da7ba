package dev.slipway.executor.aws.ec2;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.UserData;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.cloud.Unmarking;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceLifecycleType;
import software.amazon.awssdk.services.ec2.model.RunInstancesRequest;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;

/** {@code aws_instance}. */
public final class InstanceResource implements Unmarking<AwsSession> {
    private static final String MARKET = "instance_market_options";
    private static final String REQUEST = "spot_instance_request_id";

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior == null) {
            return;
        }
        MachinePlan.amend(prior, planned, replacing);
        boolean retyped = planned.differs(prior, "instance_type");
        boolean newData = MachinePlan.changesUserData(prior, planned);
        boolean spot = prior.string("instance_lifecycle").equals("spot");
        // An image runs on one kind of processor, and a spot machine keeps its type.
        if (retyped
                && (spot
                        || (planned.isKnown("instance_type")
                                && MachineTypes.isArm(planned) != MachineTypes.isArm(prior)))) {
            replacing.add("instance_type");
        }
        // The machine of a one-time request cannot be stopped.
        if (newData && spot && !isPersistent(prior)) {
            replacing.add(planned.differs(prior, "user_data") ? "user_data" : "user_data_base64");
        }
        if ((retyped || newData)
                && (prior.has("public_ip") || !prior.string("instance_state").equals("running"))) {
            planned.setUnknown("public_ip").setUnknown("public_dns").setUnknown("instance_state");
        }
    }

    @Override
    public void launch(AwsSession session, Attributes object, Intent intent, Call call) {
        Fleet fleet = Fleet.of(session);
        RunInstancesRequest request =
                LaunchRequests.prepared(fleet, object, call).instance(intent);
        Supplier<String> launch = () -> {
            Instance made = session.ec2Once(call, ec2 -> ec2.runInstances(request))
                    .instances()
                    .getFirst();
            object.set(REQUEST, made.spotInstanceRequestId());
            return made.instanceId();
        };
        object.set("id", new Launching(launch, search(fleet, object, intent, call), call).run());
    }

    @Override
    public boolean find(AwsSession session, Attributes object, Intent intent, Call call) {
        return Launching.find(object, intent, call, search(Fleet.of(session), object, intent, call));
    }

    @Override
    public void finish(AwsSession session, Attributes object, Intent intent, Call call) {
        Fleet fleet = Fleet.of(session);
        Instance instance;
        try {
            instance = new Power(fleet, call).awaitNew(object.string("id"), object.flag("associate_public_ip_address"));
        } catch (ProviderException e) {
            if (e.code().equals(Power.ENDED)) {
                delete(session, object, call.aftermath(Duration.ofMinutes(5)));
                object.set("id", "");
            }
            throw e;
        }
        Settings settings = new Settings(fleet, instance, object, call);
        settings.complete(defaultTags(session));
        new Shutdown(fleet, object, call).complete();
        settings.awaitPassword();
    }

    @Override
    public void unmark(AwsSession session, Attributes object, Call call) {
        session.tags().removeIntent(object.string("id"), call);
    }

    @Override
    public boolean read(AwsSession session, Attributes object, Call call) {
        Fleet fleet = Fleet.of(session);
        SpotMarket market = new SpotMarket(fleet, call);
        Instance instance = new Power(fleet, call).living(object.string("id")).orElse(null);
        if (instance == null) {
            // To forget a request that lives on would leave its next machine untracked.
            object.set("instance_state", MachinePlan.TAKEN_BACK);
            return object.findString(REQUEST)
                    .flatMap(market::current)
                    .filter(market::isLive)
                    .isPresent();
        }
        Readings.describe(fleet, instance, object);
        object.set(
                        "hibernation",
                        instance.hibernationOptions() != null
                                && Boolean.TRUE.equals(
                                        instance.hibernationOptions().configured()))
                .set("instance_lifecycle", instance.instanceLifecycleAsString())
                .set(REQUEST, instance.spotInstanceRequestId());
        if (instance.instanceLifecycle() == InstanceLifecycleType.SPOT) {
            readMarket(object, object.findString(REQUEST).flatMap(market::current));
        } else {
            object.setBlocks(MARKET, List.of());
        }
        new Disks(fleet, instance, defaultTags(session), call).read(object);
        session.tags().read(object, instance.tags());
        Readings.inquire(fleet, instance.instanceId(), object, call);
        new Shutdown(fleet, object, call).read();
        return true;
    }

    @Override
    public void update(AwsSession session, Attributes prior, Attributes object, Call call) {
        Fleet fleet = Fleet.of(session);
        String id = prior.string("id");
        Power power = new Power(fleet, call);
        Instance instance = power.require(id);
        new Shutdown(fleet, object, call).update(prior, () -> restartIfNeeded(fleet, prior, object, call));
        Settings settings =
                new Settings(fleet, needsRestart(prior, object) ? power.require(id) : instance, object, call);
        settings.update(prior, defaultTags(session));
        settings.awaitPassword();
    }

    @Override
    public void delete(AwsSession session, Attributes object, Call call) {
        Fleet fleet = Fleet.of(session);
        String id = object.string("id");
        if (object.has(REQUEST)) {
            new SpotMarket(fleet, call).withdraw(object.string(REQUEST), id);
            return;
        }
        Power power = new Power(fleet, call);
        try {
            power.terminate(id, false);
        } catch (ProviderException e) {
            if (!AwsErrors.is(e, "OperationNotPermitted")) {
                throw e;
            }
            if (!object.flag("force_destroy")) {
                throw new ProviderException(
                        e.code(), e.getMessage() + " To destroy it all the same, first apply force_destroy = true.");
            }
            new Shutdown(fleet, object, call).lift();
            power.terminate(id, false);
        }
    }

    private static Supplier<Optional<String>> search(Fleet fleet, Attributes object, Intent intent, Call call) {
        return () -> fleet.instance(intent, call).map(found -> {
            object.set(REQUEST, found.spotInstanceRequestId());
            return found.instanceId();
        });
    }

    private static boolean needsRestart(Attributes prior, Attributes object) {
        return object.differs(prior, "instance_type") || !UserData.same(prior, object);
    }

    private static void restartIfNeeded(Fleet fleet, Attributes prior, Attributes object, Call call) {
        if (!needsRestart(prior, object)) {
            return;
        }
        String id = prior.string("id");
        // EC2 changes one attribute in a request.
        new Power(fleet, call).whileStopped(id, () -> {
            if (object.differs(prior, "instance_type")) {
                fleet.send(
                        call,
                        ec2 -> ec2.modifyInstanceAttribute(request -> request.instanceId(id)
                                .instanceType(type -> type.value(object.string("instance_type")))));
            }
            if (!UserData.same(prior, object)) {
                SdkBytes bytes = SdkBytes.fromByteArray(UserData.of(object));
                fleet.send(
                        call,
                        ec2 -> ec2.modifyInstanceAttribute(
                                request -> request.instanceId(id).userData(data -> data.value(bytes))));
            }
        });
    }

    /** Where the request no longer shows, the terms stay as they are stored. */
    private static void readMarket(Attributes object, Optional<SpotInstanceRequest> request) {
        Attributes market =
                object.block(MARKET).orElseGet(() -> object.newBlock(MARKET)).set("market_type", "spot");
        request.ifPresent(terms -> market.setBlocks(
                "spot_options",
                List.of(market.newBlock("spot_options")
                        .set("instance_interruption_behavior", terms.instanceInterruptionBehaviorAsString())
                        .set("max_price", terms.spotPrice())
                        .set("spot_instance_type", terms.typeAsString())
                        .set("valid_until", Objects.toString(terms.validUntil(), "")))));
        object.setBlocks(MARKET, List.of(market));
    }

    private static boolean isPersistent(Attributes object) {
        return object.block(MARKET)
                .flatMap(market -> market.block("spot_options"))
                .filter(spot -> spot.string("spot_instance_type").equals("persistent"))
                .isPresent();
    }

    private static Map<String, String> defaultTags(AwsSession session) {
        return session.tags().withDefaults(Map.of());
    }
}
