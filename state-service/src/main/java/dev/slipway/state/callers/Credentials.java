package dev.slipway.state.callers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.deployment.SettingException;
import dev.slipway.contracts.deployment.Settings;
import dev.slipway.contracts.state.RefusedException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tokens that the other services call with. A service may have several, while one replaces another. */
public final class Credentials {
    public static final String SHARED = "slipway.service-token";
    public static final String GATEWAY = "slipway.credentials.gateway";
    public static final String PLANNER = "slipway.credentials.planner";
    public static final String POOLS = "slipway.credentials.pools";

    private static final String SCHEME = "Bearer ";
    private static final int SHORTEST = 16;

    /** By the token's hash, so that the time of a look-up says nothing about any token. */
    private final Map<String, Peer> peers = new HashMap<>();

    /** Throws a {@link SettingException} for a mistake. */
    public Credentials(Function<String, Optional<String>> settings) {
        settings.apply(SHARED).ifPresent(token -> peers.put(hash(token), Peer.ANY));
        entries(settings.apply(GATEWAY)).forEach(token -> add(GATEWAY, token, Peer.GATEWAY));
        entries(settings.apply(PLANNER)).forEach(token -> add(PLANNER, token, Peer.PLANNER));
        for (String entry : entries(settings.apply(POOLS))) {
            // A token in Base64 ends with "=", and must not be taken for a pool's name and then be quoted as one.
            if (!entry.matches("[\\w.-]+=[^=].*")) {
                throw new SettingException(
                        Settings.variable(POOLS) + " must be a list of POOL=TOKEN, separated by commas.");
            }
            int equals = entry.indexOf('=');
            add(POOLS, entry.substring(equals + 1), Peer.executorOf(entry.substring(0, equals)));
        }
        if (peers.isEmpty()) {
            throw new SettingException("No other service could call this one. Set " + Settings.variable(GATEWAY) + ", "
                    + Settings.variable(PLANNER) + " and " + Settings.variable(POOLS)
                    + " to their tokens. Make each with: openssl rand -hex 32");
        }
    }

    /** Who sent this {@code Authorization} header. */
    public Peer identify(@Nullable String authorization) {
        Peer peer = authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? peers.get(hash(authorization.substring(SCHEME.length())))
                : null;
        if (peer == null) {
            throw new RefusedException(401, "unauthorized", "These routes are for Slipway's own services.");
        }
        return peer;
    }

    private void add(String setting, String token, Peer peer) {
        if (!token.matches("\\p{Graph}{" + SHORTEST + ",}")) {
            throw new SettingException("A token in " + Settings.variable(setting) + " has fewer than " + SHORTEST
                    + " characters, or one outside ASCII. Make one with: openssl rand -hex 32");
        }
        Peer other = peers.putIfAbsent(hash(token), peer);
        if (other != null && !other.equals(peer)) {
            throw new SettingException(
                    "The token of " + peer.title() + " is also that of " + other.title() + ". Give each its own.");
        }
    }

    private static List<String> entries(Optional<String> list) {
        return list.stream()
                .flatMap(text -> Stream.of(text.split("[,\\s]+")))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private static String hash(String token) {
        return HexFormat.of().formatHex(Digests.sha256(token.strip().getBytes(UTF_8)));
    }
}
