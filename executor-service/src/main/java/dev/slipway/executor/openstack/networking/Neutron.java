package dev.slipway.executor.openstack.networking;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Matches;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Route;
import dev.slipway.executor.openstack.access.Wire;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Neutron in one region. What is read by id is read for many steps at once. */
public final class Neutron {
    /** So many ids keep a URL well under the usual limit of 8 KiB. */
    private static final int MOST_IDS = 100;

    private static final Duration INTERVAL = Duration.ofMillis(100);

    /** A kind of object, by its name in a path. */
    record Kind<T>(String path, Class<T> type, Function<T, String> id) {
        Route all() {
            return Route.of(path);
        }

        Route one(String id) {
            return Route.of(path, id);
        }

        Route tags(String id) {
            return Route.of(path, id, "tags");
        }

        String plural() {
            return path.replace('-', '_');
        }

        String singular() {
            return plural().substring(0, path.length() - 1);
        }
    }

    static final Kind<Network> NETWORKS = new Kind<>("networks", Network.class, Network::id);
    static final Kind<Port> PORTS = new Kind<>("ports", Port.class, Port::id);
    static final Kind<SecurityGroup> GROUPS = new Kind<>("security-groups", SecurityGroup.class, SecurityGroup::id);
    static final Kind<Rule> RULES = new Kind<>("security-group-rules", Rule.class, Rule::id);
    static final Kind<FloatingIp> FLOATING_IPS = new Kind<>("floatingips", FloatingIp.class, FloatingIp::id);

    final Api api;
    private final Map<String, Batcher<String, JsonNode>> readers = new ConcurrentHashMap<>();
    private final Batcher<String, List<Port>> portsByServer;
    private final Batcher<String, List<Network>> networksByName;

    private Neutron(Region region) {
        this.api = region.neutron();
        this.portsByServer = new Batcher<>(
                MOST_IDS,
                INTERVAL,
                (ids, call) -> list(PORTS, PORTS.all().where("device_id", ids), call).stream()
                        .collect(Collectors.groupingBy(Port::deviceId)));
        this.networksByName = new Batcher<>(
                10,
                INTERVAL,
                (names, call) -> list(NETWORKS, NETWORKS.all().where("name", names), call).stream()
                        .collect(Collectors.groupingBy(Network::name)));
    }

    public static Neutron of(Region region) {
        return region.shared(Neutron.class, Neutron::new);
    }

    public List<Port> portsOf(String server, Call call) {
        return portsByServer.get(server, call).orElse(List.of());
    }

    public Optional<Port> port(String id, Call call) {
        return get(PORTS, id, call);
    }

    public Optional<String> networkName(String id, Call call) {
        return get(NETWORKS, id, call).map(Network::name);
    }

    public Optional<String> groupName(String id, Call call) {
        return get(GROUPS, id, call).map(SecurityGroup::name);
    }

    /** Takes a network's name, or else its id. */
    public String networkId(String name, Call call) {
        List<Network> found = networksByName
                .get(name, call)
                .orElseGet(() -> get(NETWORKS, name, call).stream().toList());
        return Matches.only(found, "network named \"" + name + "\"", Network::id, "Give its id.")
                .id();
    }

    <T> Optional<T> get(Kind<T> kind, String id, Call call) {
        if (id.isEmpty()) {
            return Optional.empty();
        }
        Batcher<String, JsonNode> reader = readers.computeIfAbsent(
                kind.path(),
                path -> new Batcher<>(
                        MOST_IDS,
                        INTERVAL,
                        (ids, batch) ->
                                api.list(kind.all().where("id", ids), kind.plural(), JsonNode.class, batch).stream()
                                        .collect(Collectors.toMap(
                                                json -> json.path("id").asText(), json -> json, (one, other) -> one))));
        return reader.get(id, call).map(json -> Wire.read(json, kind.type()));
    }

    <T> T require(Kind<T> kind, String id, Call call) {
        return get(kind, id, call)
                .orElseThrow(() -> new ProviderException(
                        "object_gone", "Neutron no longer has " + id + " among its " + kind.path() + "."));
    }

    <T> List<T> list(Kind<T> kind, Route query, Call call) {
        return api.list(query, kind.plural(), kind.type(), call);
    }

    <T> T create(Kind<T> kind, Object body, Call call) {
        return api.create(kind.all(), Map.of(kind.singular(), body), call).read(kind.singular(), kind.type());
    }

    void update(Kind<?> kind, String id, Object body, Call call) {
        api.put(kind.one(id), Map.of(kind.singular(), body), call);
    }
}
