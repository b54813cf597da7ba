package dev.slipway.planner.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.consul.ConsulClient;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request to Consul. Tasks whose queries are equal share a watch. */
public record Query(Kind kind, String path, Scope scope) {
    /** What is asked for. */
    public enum Kind {
        INSTANCES,
        SERVICES,
        KEYS,
        NODES,
        CHECKS
    }

    /** An empty text is the agent's own. */
    public record Scope(String datacenter, String namespace) {
        public static Scope of(@Nullable String datacenter, @Nullable String namespace) {
            return new Scope(requireNonNullElse(datacenter, ""), requireNonNullElse(namespace, ""));
        }
    }

    /** The passing instances, unless the filter has its own say on their checks. */
    static Query instances(String service, Scope scope, String filter) {
        return of(
                Kind.INSTANCES,
                "/v1/health/service/" + ConsulClient.escape(service),
                scope,
                Stream.of(
                        parameter("passing", filter.contains("Checks.Status") ? "" : "1"),
                        parameter("filter", filter)));
    }

    static Query services(Scope scope, Map<String, String> nodeMeta) {
        return of(
                Kind.SERVICES,
                "/v1/catalog/services",
                scope,
                new TreeMap<>(nodeMeta)
                        .entrySet().stream()
                                .map(meta -> parameter("node-meta", meta.getKey() + ":" + meta.getValue())));
    }

    static Query keys(String key, boolean recurse, Scope scope) {
        return of(Kind.KEYS, ConsulClient.keyPath(key), scope, Stream.of(parameter("recurse", recurse ? "1" : "")));
    }

    static Query nodes(Scope scope) {
        return of(Kind.NODES, "/v1/catalog/nodes", new Scope(scope.datacenter(), ""), Stream.empty());
    }

    static Query checks(Scope scope) {
        return of(Kind.CHECKS, "/v1/health/state/any", scope, Stream.empty());
    }

    private static Query of(Kind kind, String path, Scope scope, Stream<String> parameters) {
        String query = Stream.concat(
                        Stream.of(parameter("dc", scope.datacenter()), parameter("ns", scope.namespace())), parameters)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("&"));
        return new Query(kind, query.isEmpty() ? path : path + "?" + query, scope);
    }

    private static String parameter(String name, String value) {
        return value.isEmpty() ? "" : name + "=" + ConsulClient.escape(value);
    }
}
