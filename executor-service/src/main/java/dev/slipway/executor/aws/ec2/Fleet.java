package dev.slipway.executor.aws.ec2;

import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.DescribeInstanceCreditSpecificationsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesResponse;
import software.amazon.awssdk.services.ec2.model.DescribeSpotInstanceRequestsResponse;
import software.amazon.awssdk.services.ec2.model.DescribeVolumesResponse;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Image;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ec2.model.InstanceCreditSpecification;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.Volume;

/**
 * A session's view of its machines. Each kind of look-up is batched, and goes by a filter, since one unknown id would
 * fail a request that named them.
 */
final class Fleet {
    /** How long EC2 may take to show what it has just made or changed. */
    static final Duration LAG = Duration.ofMinutes(2);

    /** How long an object that does not show is looked for, before it counts as gone. */
    static final Duration SECOND_LOOK = Duration.ofSeconds(2);

    private static final int MOST_FILTER_VALUES = 200;
    private static final Duration INTERVAL = Duration.ofMillis(100);
    private static final String INTENT_FILTER = "tag:" + Intent.TAG;

    final AwsSession session;

    private final Batcher<String, Instance> instances = batcher(this::instancesById);
    private final Batcher<String, Instance> launched = batcher(this::instancesByIntent);
    private final Batcher<String, SpotInstanceRequest> requests = batcher(this::requestsById);
    private final Batcher<String, SpotInstanceRequest> requested = batcher(this::requestsByIntent);
    private final Batcher<String, List<Volume>> volumes = batcher(this::volumesByInstance);
    private final Batcher<String, String> credits = batcher(this::creditsByInstance);
    private final Batcher<String, Image> images = new Batcher<>(1, INTERVAL, this::imagesById);
    private final Map<String, Image> knownImages = new ConcurrentHashMap<>();

    private Fleet(AwsSession session) {
        this.session = session;
    }

    static Fleet of(AwsSession session) {
        return session.shared(Fleet.class, Fleet::new);
    }

    /** Asks until there is an answer, for so long. */
    static <T> Optional<T> lookFor(Duration time, Call call, Supplier<Optional<T>> look) {
        Instant end = Instant.now().plus(time);
        return call.await(() -> "EC2 to show its latest changes", () -> {
            boolean last = !Instant.now().isBefore(end);
            Optional<T> found = look.get();
            return found.isPresent() || last ? Optional.of(found) : Optional.empty();
        });
    }

    /** Makes a request about an object that is known to exist, though not every part of EC2 may have heard of it. */
    static <T> T despiteLag(Call call, Supplier<T> request) {
        return call.retry(LAG, Fleet::isNotFound, request);
    }

    static boolean isNotFound(RuntimeException failure) {
        return AwsErrors.is(
                failure,
                "InvalidInstanceID.NotFound",
                "InvalidSpotInstanceRequestID.NotFound",
                "InvalidVolume.NotFound",
                "InvalidNetworkInterfaceID.NotFound");
    }

    static Filter filter(String name, List<String> values) {
        return Filter.builder().name(name).values(values).build();
    }

    /** A repeatable request about a machine that is known to exist. */
    <T> T send(Call call, Function<Ec2Client, T> request) {
        return despiteLag(call, () -> session.ec2(call, request));
    }

    /** A terminated machine goes on showing for about an hour. */
    Optional<Instance> instance(String id, Call call) {
        return instances.get(id, call);
    }

    Optional<Instance> instance(Intent intent, Call call) {
        return launched.get(intent.token(), call);
    }

    Optional<SpotInstanceRequest> request(String id, Call call) {
        return requests.get(id, call);
    }

    Optional<SpotInstanceRequest> request(Intent intent, Call call) {
        return requested.get(intent.token(), call);
    }

    List<Volume> volumes(String instanceId, Call call) {
        return volumes.get(instanceId, call).orElse(List.of());
    }

    Optional<String> credits(String instanceId, Call call) {
        return credits.get(instanceId, call);
    }

    Image image(String id, Call call) {
        Image image = Optional.ofNullable(knownImages.get(id))
                .or(() -> images.get(id, call))
                .orElseThrow(() -> new ProviderException(
                        "InvalidAMIID.NotFound",
                        "The image " + id + " does not exist in " + session.region()
                                + ", or is not shared with this account."));
        knownImages.put(id, image);
        return image;
    }

    /** Changes an object's tags from what they are. It removes only those among {@code former}. */
    void retag(String id, List<Tag> actual, Set<String> former, Map<String, String> wanted, Call call) {
        Map<String, String> before = new HashMap<>(session.tags().visible(actual));
        before.keySet().removeIf(key -> !former.contains(key) && !wanted.containsKey(key));
        despiteLag(call, () -> {
            session.tags().update(List.of(id), before, wanted, call);
            return id;
        });
    }

    private static <V> Batcher<String, V> batcher(BiFunction<List<String>, Call, Map<String, V>> lookUp) {
        // NotFound does not say which key it means, so it must not make them all seem gone.
        return new Batcher<>(
                MOST_FILTER_VALUES, INTERVAL, (keys, call) -> despiteLag(call, () -> lookUp.apply(keys, call)));
    }

    private Map<String, Instance> instancesById(List<String> ids, Call call) {
        return describeInstances(filter("instance-id", ids), call)
                .collect(Collectors.toMap(Instance::instanceId, one -> one, (one, other) -> other));
    }

    private Map<String, Instance> instancesByIntent(List<String> tokens, Call call) {
        return describeInstances(filter(INTENT_FILTER, tokens), call)
                .collect(Collectors.toMap(
                        one -> intentIn(one.tags()), one -> one, (one, other) -> Power.isEnded(one) ? other : one));
    }

    private Stream<Instance> describeInstances(Filter filter, Call call) {
        return session
                .ec2Pages(
                        call,
                        (ec2, token) -> ec2.describeInstances(
                                page -> page.filters(filter).nextToken(token)),
                        DescribeInstancesResponse::nextToken)
                .stream()
                .flatMap(page -> page.reservations().stream())
                .flatMap(reservation -> reservation.instances().stream());
    }

    private Map<String, SpotInstanceRequest> requestsById(List<String> ids, Call call) {
        return describeRequests(
                filter("spot-instance-request-id", ids), SpotInstanceRequest::spotInstanceRequestId, call);
    }

    private Map<String, SpotInstanceRequest> requestsByIntent(List<String> tokens, Call call) {
        return describeRequests(filter(INTENT_FILTER, tokens), request -> intentIn(request.tags()), call);
    }

    private Map<String, SpotInstanceRequest> describeRequests(
            Filter filter, Function<SpotInstanceRequest, String> key, Call call) {
        return session
                .ec2Pages(
                        call,
                        (ec2, token) -> ec2.describeSpotInstanceRequests(
                                page -> page.filters(filter).nextToken(token)),
                        DescribeSpotInstanceRequestsResponse::nextToken)
                .stream()
                .flatMap(page -> page.spotInstanceRequests().stream())
                .collect(Collectors.toMap(key, one -> one, (one, other) -> other));
    }

    private Map<String, List<Volume>> volumesByInstance(List<String> ids, Call call) {
        Filter filter = filter("attachment.instance-id", ids);
        Map<String, List<Volume>> attached = new HashMap<>();
        session
                .ec2Pages(
                        call,
                        (ec2, token) ->
                                ec2.describeVolumes(page -> page.filters(filter).nextToken(token)),
                        DescribeVolumesResponse::nextToken)
                .stream()
                .flatMap(page -> page.volumes().stream())
                .forEach(volume -> volume.attachments()
                        .forEach(to -> attached.computeIfAbsent(to.instanceId(), id -> new ArrayList<>())
                                .add(volume)));
        return attached;
    }

    /** By id, since a search lists only the machines with unlimited credits. Each has only just been seen to exist. */
    private Map<String, String> creditsByInstance(List<String> ids, Call call) {
        try {
            return session
                    .ec2Pages(
                            call,
                            (ec2, token) -> ec2.describeInstanceCreditSpecifications(
                                    page -> page.instanceIds(ids).nextToken(token)),
                            DescribeInstanceCreditSpecificationsResponse::nextToken)
                    .stream()
                    .flatMap(page -> page.instanceCreditSpecifications().stream())
                    .collect(Collectors.toMap(
                            InstanceCreditSpecification::instanceId,
                            InstanceCreditSpecification::cpuCredits,
                            (one, other) -> other));
        } catch (ProviderException e) {
            if (AwsErrors.is(e, "UnsupportedOperation")) {
                return Map.of();
            }
            if (!isNotFound(e)) {
                throw e;
            }
            Map<String, String> found = new HashMap<>();
            if (ids.size() > 1) {
                found.putAll(creditsByInstance(ids.subList(0, ids.size() / 2), call));
                found.putAll(creditsByInstance(ids.subList(ids.size() / 2, ids.size()), call));
            }
            return found;
        }
    }

    private Map<String, Image> imagesById(List<String> ids, Call call) {
        return session.ec2(call, ec2 -> ec2.describeImages(request -> request.imageIds(ids))).images().stream()
                .collect(Collectors.toMap(Image::imageId, one -> one));
    }

    /** The token of the creation that made an object, or nothing if Slipway did not make it. */
    static String intentIn(List<Tag> tags) {
        return tags.stream()
                .filter(tag -> tag.key().equals(Intent.TAG))
                .map(Tag::value)
                .findFirst()
                .orElse("");
    }
}
