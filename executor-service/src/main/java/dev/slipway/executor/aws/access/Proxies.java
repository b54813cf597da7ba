package dev.slipway.executor.aws.access;

import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;

/** Chooses the HTTP proxy for an endpoint. */
final class Proxies {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

    private Proxies() {}

    static ProxyConfiguration configuration(Settings settings, URI endpoint) {
        ProxyConfiguration.Builder proxy =
                ProxyConfiguration.builder().useSystemPropertyValues(false).useEnvironmentVariableValues(false);
        choose(settings, endpoint).ifPresent(url -> {
            int port = url.getPort() >= 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80;
            proxy.endpoint(URI.create(url.getScheme() + "://" + url.getHost() + ":" + port));
            if (url.getUserInfo() != null) {
                String[] login = url.getUserInfo().split(":", 2);
                proxy.username(login[0]).password(login.length > 1 ? login[1] : "");
            }
        });
        return proxy.build();
    }

    static Optional<URI> choose(Settings settings, URI endpoint) {
        String host = endpoint.getHost().toLowerCase(Locale.ROOT);
        boolean exempt = Stream.of(setting(settings, "no_proxy")
                        .orElse("")
                        .toLowerCase(Locale.ROOT)
                        .split(","))
                .map(entry -> entry.strip().replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*") || (!entry.isEmpty() && ("." + host).endsWith("." + entry)));
        if (exempt || LOOPBACK.matcher(host).matches()) {
            return Optional.empty();
        }
        return setting(settings, endpoint.getScheme() + "_proxy")
                .or(() -> settings.arguments().findString("http_proxy"))
                .map(written -> Settings.url(written, "http", "The proxy for AWS"));
    }

    private static Optional<String> setting(Settings settings, String name) {
        return settings.arguments()
                .findString(name)
                .or(() -> settings.surroundings().variable(name.toUpperCase(Locale.ROOT), name));
    }
}
