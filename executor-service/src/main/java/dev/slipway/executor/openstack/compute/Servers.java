package dev.slipway.executor.openstack.compute;

import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Api;
import dev.slipway.executor.openstack.access.Region;
import dev.slipway.executor.openstack.access.Reply;
import dev.slipway.executor.openstack.access.Route;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a region's servers. One listing answers every step that is waiting, however large the fleet. */
final class Servers {
    /** The first to list tags. From 2.47 on, a server no longer gives its flavor's id. */
    static final String VERSION = "2.26";

    private static final Duration INTERVAL = Duration.ofMillis(500);

    /** A server, and the others that were launched with its intent. */
    record Sighting(Server server, List<Server> duplicates) {}

    final Api nova;
    /** The servers that Nova named in its replies to this session's launches. */
    final Set<String> launched = ConcurrentHashMap.newKeySet();

    private final Batcher<String, List<Server>> listings = new Batcher<>(Integer.MAX_VALUE, INTERVAL, this::list);

    private Servers(Region region) {
        this.nova = region.nova();
    }

    static Servers of(Region region) {
        return region.shared(Servers.class, Servers::new);
    }

    static Route route(String id, String... below) {
        return Route.of(
                Stream.concat(Stream.of("servers", id), Stream.of(below)).toArray(String[]::new));
    }

    /** The name only narrows the listing. A server that is not in it is asked for by its id. */
    Optional<Sighting> sight(String id, String name, Call call) {
        List<Server> listed =
                name.isEmpty() ? List.of() : listings.get(name, call).orElseThrow();
        return listed.stream()
                .filter(server -> server.id().equals(id))
                .findFirst()
                // A listing has the faults of only one of Nova's cells.
                .filter(server -> !server.is(Server.ERROR) || server.fault() != null)
                .or(() -> nova.preferring(VERSION, api -> api.find(route(id), call))
                        .map(reply -> reply.read("server", Server.class)))
                .filter(server -> !server.isGone())
                .map(server -> new Sighting(
                        server,
                        listed.stream()
                                .filter(other -> !other.id().equals(id)
                                        && other.name().equals(server.name())
                                        && isFrom(server.token(), other))
                                .toList()));
    }

    /** The servers of an intent, whatever their names are now, oldest first. */
    List<Server> from(Intent intent, Call call) {
        return listings.get("", call).orElseThrow().stream()
                .filter(server -> isFrom(intent.token(), server))
                .sorted(Comparator.comparing(Server::created).thenComparing(Server::id))
                .toList();
    }

    private static boolean isFrom(String token, Server server) {
        return !token.isEmpty() && server.token().equals(token) && !server.isGoing();
    }

    /** Nova lets no ordinary user filter by id, but it takes a pattern for the name. */
    private Map<String, List<Server>> list(List<String> names, Call call) {
        // Databases differ in how a pattern escapes any other character.
        String prefix = names.getFirst().replaceFirst("(?s)[^A-Za-z0-9_-].*", "");
        for (String name : names) {
            while (!name.startsWith(prefix)) {
                prefix = prefix.substring(0, prefix.length() - 1);
            }
        }
        Route route = Route.of("servers", "detail").where("name", prefix.isEmpty() ? "" : "^" + prefix);
        List<Server> listed = call.retry(
                Duration.ofSeconds(30),
                Servers::hasLostItsPlace,
                () -> nova.preferring(VERSION, api -> api.list(route, "servers", Server.class, Servers::sequel, call)));
        // One that is being scheduled can be on two pages.
        Map<String, Server> latest = new LinkedHashMap<>();
        listed.forEach(server -> latest.put(server.id(), server));
        List<Server> servers = List.copyOf(latest.values());
        return names.stream().collect(Collectors.toMap(name -> name, name -> servers));
    }

    /**
     * A server that is being scheduled is in two of Nova's databases for a moment. Nova counts it twice but shows it once,
     * and then takes the short page for the last.
     */
    private static Optional<String> sequel(List<Server> page) {
        return page.stream().anyMatch(server -> server.is(Server.BUILD))
                ? Optional.of(page.getLast().id())
                : Optional.empty();
    }

    /** The server at the end of a page may be deleted before the next page is asked for. */
    private static boolean hasLostItsPlace(RuntimeException failure) {
        return Reply.is(failure, 400) && String.valueOf(failure.getMessage()).contains("marker");
    }
}
