package dev.slipway.executor.openstack.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.provider.ProviderException;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One service in one region. Every request but a {@link #create} is repeated after a passing fault. */
public final class Api {
    static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Pattern MARKER = Pattern.compile("[?&]marker=([^&]+)");

    private final String name;
    private final String base;
    private final Map<String, String> headers;
    private final Transport transport;
    private final Keystone keystone;

    Api(String name, String base, Map<String, String> headers, Transport transport, Keystone keystone) {
        this.name = name;
        this.base = base;
        this.headers = headers;
        this.transport = transport;
        this.keystone = keystone;
    }

    /** Nova at a microversion. A cloud that is too old for it answers 406. */
    public Api at(String microversion) {
        return new Api(
                name,
                base,
                Map.of(
                        "X-OpenStack-Nova-API-Version",
                        microversion,
                        "OpenStack-API-Version",
                        "compute " + microversion),
                transport,
                keystone);
    }

    /** For what a microversion only adds to, so that an older cloud serves too. */
    public <T> T preferring(String microversion, Function<Api, T> request) {
        try {
            return request.apply(at(microversion));
        } catch (ProviderException e) {
            if (Reply.is(e, 406)) {
                return request.apply(this);
            }
            throw e;
        }
    }

    public Reply get(Route route, Call call) {
        return send("GET", route, null, true, late -> {}, call);
    }

    public Optional<Reply> find(Route route, Call call) {
        try {
            return Optional.of(get(route, call));
        } catch (ProviderException e) {
            if (Reply.is(e, 404)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Reads every page. Only the marker of a link is used, since a service behind a proxy often misnames its own host. */
    public <T> List<T> list(Route route, String key, Class<T> type, Call call) {
        return list(route, key, type, page -> Optional.empty(), call);
    }

    /** {@code sequel} gets a page that links to no next one, and gives the marker to go on from if there may be one. */
    public <T> List<T> list(
            Route route, String key, Class<T> type, Function<List<T>, Optional<String>> sequel, Call call) {
        List<T> all = new ArrayList<>();
        Set<String> guesses = new HashSet<>();
        Set<String> markers = new HashSet<>();
        for (Route page = route; ; ) {
            JsonNode json = get(page, call).json();
            if (!json.path(key).isArray()) {
                throw new ProviderException(
                        "openstack_reply",
                        name + " answered " + base + page + " with no list of " + key + ". Check the endpoint.");
            }
            List<T> items = new ArrayList<>();
            json.path(key).forEach(item -> items.add(Wire.read(item, type)));
            all.addAll(items);
            Matcher next = MARKER.matcher(nextLink(json, key));
            if (!next.find()) {
                Optional<String> guess = sequel.apply(items);
                if (guess.isEmpty() || !guesses.add(guess.get())) {
                    return all;
                }
                page = route.where("marker", guess.get());
                continue;
            }
            if (!markers.add(next.group(1))) {
                throw new ProviderException("openstack_reply", name + " gave the same page of " + key + " twice.");
            }
            page = route.where("marker", URLDecoder.decode(next.group(1), UTF_8));
        }
    }

    /** A request that must not take effect twice. If it may have taken effect, the failure is uncertain. */
    public Reply create(Route route, Object body, Call call) {
        return create(route, body, late -> {}, call);
    }

    /** {@code unclaimed} gets the reply if it comes after the executor has let go of the step. It must not block. */
    public Reply create(Route route, Object body, Consumer<Reply> unclaimed, Call call) {
        return send("POST", route, body, false, unclaimed, call);
    }

    /** Starts work that no step waits for. It can go on sending requests after the session has been closed. */
    public void inBackground(Runnable work) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        transport.stayOpenFor(ended);
        Thread.startVirtualThread(() -> {
            try {
                work.run();
            } finally {
                ended.complete(null);
            }
        });
    }

    public void post(Route route, Object body, Call call) {
        send("POST", route, body, true, late -> {}, call);
    }

    public void put(Route route, Object body, Call call) {
        send("PUT", route, body, true, late -> {}, call);
    }

    /** What is gone already counts as deleted. */
    public void delete(Route route, Call call) {
        try {
            send("DELETE", route, null, true, late -> {}, call);
        } catch (ProviderException e) {
            if (!Reply.is(e, 404)) {
                throw e;
            }
        }
    }

    private Reply send(
            String method,
            Route route,
            @Nullable Object body,
            boolean repeatable,
            Consumer<Reply> unclaimed,
            Call call) {
        Function<String, Reply> attempt = token -> {
            Map<String, String> all = new HashMap<>(headers);
            all.put("X-Auth-Token", token);
            return transport.send(
                    new Transport.Request(name, method, base + route, all, body, repeatable, unclaimed),
                    PATIENCE,
                    call);
        };
        String token = keystone.token(call);
        Reply reply = attempt.apply(token);
        if (reply.status() == 401) {
            reply = keystone.inPlaceOf(token, call).map(attempt).orElse(reply);
        }
        if (!reply.isSuccess()) {
            throw reply.failure(name);
        }
        return reply;
    }

    private static String nextLink(JsonNode page, String key) {
        for (JsonNode link : page.path(key + "_links")) {
            if (link.path("rel").asText().equals("next")) {
                return link.path("href").asText();
            }
        }
        return page.path("next").asText("");
    }
}
