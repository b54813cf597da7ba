package dev.slipway.executor.openstack.access;

import dev.slipway.configuration.schema.openstack.Prefixes;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses a proxy by {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. Loopback is always reached directly. */
public final class Proxies extends ProxySelector {
    private final Surroundings surroundings;

    public Proxies(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public List<Proxy> select(URI target) {
        String variable = target.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        return List.of(variable(variable)
                .filter(any -> !isExempt(target))
                .map(url -> proxy(url, variable))
                .orElse(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI target, SocketAddress proxy, IOException failure) {
        // The request reports it.
    }

    private boolean isExempt(URI target) {
        String host = target.getHost().toLowerCase(Locale.ROOT);
        return host.matches("localhost|127\\.[\\d.]+|\\[::1]")
                || Stream.of(variable("NO_PROXY")
                                .orElse("")
                                .toLowerCase(Locale.ROOT)
                                .split("\\s*,\\s*"))
                        .map(name -> name.strip().replaceFirst("^\\*?\\.", ""))
                        .anyMatch(name -> name.equals("*")
                                || Stream.of("." + host, "." + host + ":" + target.getPort())
                                        .anyMatch(whole -> whole.endsWith("." + name))
                                || isWithin(host, name));
    }

    /** Whether a host is an IPv4 address in a range such as 10.0.0.0/8. */
    private static boolean isWithin(String host, String range) {
        if (!host.matches("[\\d.]+")
                || !range.matches("[\\d.]+/\\d+")
                || Prefixes.canonical(host).isEmpty()
                || Prefixes.canonical(range).isEmpty()) {
            return false;
        }
        int slash = range.indexOf('/');
        return (bits(host) ^ bits(range.substring(0, slash))) >> (32 - Integer.parseInt(range.substring(slash + 1)))
                == 0;
    }

    private static long bits(String address) {
        return Stream.of(address.split("\\."))
                .mapToLong(Long::parseLong)
                .reduce(0, (high, octet) -> (high << 8) | octet);
    }

    private Optional<String> variable(String name) {
        return surroundings.variable(name, name.toLowerCase(Locale.ROOT));
    }

    private static Proxy proxy(String text, String variable) {
        String url = text.contains("://") ? text : "http://" + text;
        if (!url.startsWith("http://") || !Transport.isUrl(url)) {
            throw new ProviderException(
                    Settings.CODE,
                    variable + " must be an http URL with no user or password. Or name the hosts in NO_PROXY.");
        }
        URI proxy = URI.create(url);
        return new Proxy(
                Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()));
    }
}
