package dev.slipway.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.slipway.contracts.access.Identity;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.access.SignInLink;
import dev.slipway.contracts.access.Standing;
import dev.slipway.contracts.access.TokenText;
import dev.slipway.contracts.access.TokenView;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.state.AccessCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Pass;
import dev.slipway.gateway.oidc.Trust;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Turns secrets into passes, and makes new ones. The state service gets only their hashes. */
@Singleton
final class Credentials {
    /** How long a revocation through another gateway can go unnoticed by a request that only reads. */
    private static final Duration REMEMBERED = Duration.ofSeconds(2);

    private static final Duration LINK_LIFETIME = Duration.ofMinutes(2);
    private static final int MOST_REMEMBERED = 10_000;
    private static final String BEARER = "Bearer ";

    /** How old an answer may be. */
    enum Age {
        RECENT,
        FRESH
    }

    /** A new session, and the secret for its cookie. */
    record Opened(Pass pass, String secret) {
        @Override
        public String toString() {
            return "Opened";
        }
    }

    private final Cache<AccessCalls.Secret, Pass> recent = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .expireAfterWrite(REMEMBERED)
            .build();
    private final String adminToken;
    private final AccessCalls state;
    private final Trust trust;
    private final Duration sessionLifetime;

    Credentials(
            @ConfigProperty(name = "slipway.admin-token") String adminToken,
            StateAccess state,
            Trust trust,
            AccessSettings settings) {
        this.adminToken = adminToken;
        this.state = state.access();
        this.trust = trust;
        this.sessionLifetime = settings.sessionLifetime();
    }

    Pass ofHeader(String authorization, Age age) {
        if (!authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            throw unknownToken();
        }
        return ofToken(authorization.substring(BEARER.length()).strip(), age);
    }

    Pass ofToken(String token, Age age) {
        if (Digests.bears(BEARER + token, adminToken)) {
            return new Pass(Identity.ADMIN, null, null);
        }
        AccessCalls.Secret secret = secret(AccessCalls.Form.TOKEN, token);
        if (TokenText.idOf(token).isEmpty()) {
            return recall(secret, age, () -> trust.verify(token).orElseThrow(Credentials::unknownToken));
        }
        return recall(secret, age, () -> {
            AccessCalls.Credential found = state.find(secret).orElseThrow(Credentials::unknownToken);
            return switch (found.standing()) {
                case ACTIVE -> new Pass(found.holder(), found.expiresAt(), null);
                case EXPIRED -> throw Pass.unauthorized("The token expired at " + found.expiresAt() + ".");
                case REVOKED -> throw Pass.unauthorized("The token has been revoked.");
            };
        });
    }

    Pass ofSession(String cookie, Age age) {
        AccessCalls.Secret secret = secret(AccessCalls.Form.SESSION, cookie);
        return recall(
                secret,
                age,
                () -> active(secret)
                        .map(found -> new Pass(found.holder(), found.expiresAt(), session(found.id(), cookie)))
                        .orElseThrow(() -> Pass.unauthorized("The session has ended. Sign in again.")));
    }

    IssuedToken issue(String id, Identity holder, String createdBy, Duration lifetime) {
        String token = TokenText.generate(id);
        Instant end = Instant.now().plus(lifetime).truncatedTo(ChronoUnit.MILLIS);
        state.store(new AccessCalls.NewCredential(
                id,
                AccessCalls.Form.TOKEN,
                secret(AccessCalls.Form.TOKEN, token).digest(),
                holder,
                createdBy,
                end));
        return new IssuedToken(token, id, holder.name(), end);
    }

    TokenView revoke(String id) {
        TokenView revoked = state.revoke(id);
        recent.invalidateAll();
        return revoked;
    }

    Opened open(Pass pass) {
        String cookie = TokenText.newSecret();
        Instant end = pass.atMost(sessionLifetime);
        String id = store(AccessCalls.Form.SESSION, cookie, pass.identity(), end);
        return new Opened(new Pass(pass.identity(), end, session(id, cookie)), cookie);
    }

    void close(Pass.Session session) {
        state.endSession(session.id());
        recent.invalidateAll();
    }

    /** The stored link lasts as long as the session that it opens may. Its own, shorter life is part of its code. */
    SignInLink link(Pass pass) {
        Instant end = pass.atMost(LINK_LIFETIME);
        String code = TokenText.newSecret() + end.getEpochSecond();
        var unused = store(AccessCalls.Form.LINK, code, pass.identity(), pass.atMost(sessionLifetime));
        return new SignInLink(code, end);
    }

    Pass spend(String code) {
        return active(secret(AccessCalls.Form.LINK, code))
                .filter(link ->
                        Instant.now().getEpochSecond() < Long.parseLong(code.substring(TokenText.SECRET_LENGTH)))
                .map(link -> new Pass(link.holder(), link.expiresAt(), null))
                .orElseThrow(() ->
                        Pass.unauthorized("The link has been used, or has expired. \"slipway ui\" prints a new one."));
    }

    private String store(AccessCalls.Form form, String text, Identity holder, Instant end) {
        String id = TokenText.newId();
        state.store(new AccessCalls.NewCredential(id, form, secret(form, text).digest(), holder, holder.name(), end));
        return id;
    }

    private Optional<AccessCalls.Credential> active(AccessCalls.Secret secret) {
        return state.find(secret).filter(found -> found.standing() == Standing.ACTIVE);
    }

    private Pass recall(AccessCalls.Secret secret, Age age, Supplier<Pass> lookUp) {
        Pass known = age == Age.FRESH ? null : recent.getIfPresent(secret);
        if (known != null && requireNonNull(known.expiresAt()).isAfter(Instant.now())) {
            return known;
        }
        Pass pass = lookUp.get();
        recent.put(secret, pass);
        return pass;
    }

    /** The secrets are random, so a quick hash is enough. Keying it makes a new admin token end every session. */
    private AccessCalls.Secret secret(AccessCalls.Form form, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        byte[] digest = form == AccessCalls.Form.TOKEN
                ? Digests.sha256(bytes)
                : Digests.hmac(adminToken.getBytes(UTF_8), bytes);
        return new AccessCalls.Secret(form, HexFormat.of().formatHex(digest));
    }

    private static Pass.Session session(String id, String cookie) {
        return new Pass.Session(
                id, HexFormat.of().formatHex(Digests.hmac(cookie.getBytes(UTF_8), "csrf".getBytes(UTF_8))));
    }

    private static RefusedException unknownToken() {
        return Pass.unauthorized("The token is not valid for this server.");
    }
}
