package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Nova's flavors. A fleet looks a name up once. */
final class Flavors {
    /** The first to give descriptions. */
    private static final String VERSION = "2.55";

    record Flavor(
            String id,
            String name,
            String description,
            long vcpus,
            long ram,
            long disk,
            long swap,
            double rxtxFactor,
            @JsonProperty("os-flavor-access:is_public") boolean isPublic) {}

    private final Api nova;
    private final Batcher<String, List<Flavor>> byName;
    private final Map<String, Flavor> known = new ConcurrentHashMap<>();

    private Flavors(Region region) {
        this.nova = region.nova();
        this.byName = new Batcher<>(
                Integer.MAX_VALUE,
                Duration.ZERO,
                (names, call) -> all(call).stream().collect(Collectors.groupingBy(Flavor::name)));
    }

    static Flavors of(Region region) {
        return region.shared(Flavors.class, Flavors::new);
    }

    /** The public flavors, and the private ones that the user can see. */
    List<Flavor> all(Call call) {
        return nova.preferring(
                VERSION,
                api -> api.list(
                        Route.of("flavors", "detail").where("is_public", "None"), "flavors", Flavor.class, call));
    }

    Optional<Flavor> get(String id, Call call) {
        Optional<Flavor> flavor = Optional.ofNullable(known.get(id))
                .or(() -> nova.preferring(VERSION, api -> api.find(Route.of("flavors", id), call))
                        .map(reply -> reply.read("flavor", Flavor.class)));
        flavor.ifPresent(found -> known.put(id, found));
        return flavor;
    }

    String id(String name, Call call) {
        Flavor flavor = known.values().stream()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseGet(() -> Matches.only(
                        byName.get(name, call).orElse(List.of()),
                        "flavor named \"" + name + "\"",
                        Flavor::id,
                        "Set flavor_id."));
        known.put(flavor.id(), flavor);
        return flavor.id();
    }
}
