package dev.slipway.executor.openstack.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.executor.provider.ProviderException;
import java.net.URLEncoder;
import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A path and a query below a service's URL, in which a user's text stays text. */
public final class Route {
    private final String text;

    private Route(String text) {
        this.text = text;
    }

    public static Route of(String... segments) {
        for (String segment : segments) {
            if (segment.matches("\\.{0,2}") || segment.contains("/")) {
                // A server decodes the path before it routes it, so this would name another object, or all of them.
                throw new ProviderException(
                        "openstack_name",
                        "OpenStack has no way to address \"" + segment + "\" among " + segments[0] + ".");
            }
        }
        return new Route(
                Stream.of(segments).map(segment -> "/" + encode(segment)).collect(Collectors.joining()));
    }

    /** An empty value adds no condition. */
    public Route where(String name, String value) {
        return value.isEmpty()
                ? this
                : new Route(text + (text.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value));
    }

    public Route where(String name, Collection<String> values) {
        Route route = this;
        for (String value : values) {
            route = route.where(name, value);
        }
        return route;
    }

    @Override
    public String toString() {
        return text;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
