package dev.slipway.gateway.oidc;

import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import dev.slipway.contracts.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** An issuer's public keys, found through its discovery document when the first token comes. */
final class IssuerKeys implements JWKSource<SecurityContext> {
    private static final Logger LOG = Logger.getLogger(IssuerKeys.class);
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int LARGEST_DOCUMENT = 1 << 20;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration TOLERATED_OUTAGE = Duration.ofHours(1);

    private final ResourceRetriever web =
            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, LARGEST_DOCUMENT);
    private final ReentrantLock discovery = new ReentrantLock();
    private final String issuer;
    private volatile @Nullable JWKSource<SecurityContext> keys;
    private volatile boolean reachable;
    private Instant nextAttempt = Instant.MIN;

    IssuerKeys(String issuer) {
        this.issuer = issuer;
    }

    @Override
    public List<JWK> get(JWKSelector selector, SecurityContext context) throws KeySourceException {
        JWKSource<SecurityContext> source = source();
        try {
            List<JWK> found = source.get(selector, context);
            reachable = true;
            return found;
        } catch (RateLimitReachedException justFetched) {
            if (!reachable) {
                throw justFetched;
            }
            return List.of();
        } catch (KeySourceException e) {
            reachable = false;
            LOG.warnf("Cannot fetch the keys of the OIDC issuer %s: %s", issuer, e.getMessage());
            throw e;
        }
    }

    private JWKSource<SecurityContext> source() throws KeySourceException {
        discovery.lock();
        try {
            if (keys == null && Instant.now().isAfter(nextAttempt)) {
                discover();
            }
            return Optional.ofNullable(keys).orElseThrow(() -> new KeySourceException("Discovery has failed"));
        } finally {
            discovery.unlock();
        }
    }

    private void discover() {
        try {
            URL document = URI.create(issuer.replaceAll("/$", "") + "/.well-known/openid-configuration")
                    .toURL();
            JsonNode found = Json.MAPPER.readTree(web.retrieveResource(document).getContent());
            String address = found.path("jwks_uri").asText();
            if (!found.path("issuer").asText().equals(issuer) || !TrustFile.isSafe(address)) {
                throw new IOException("its discovery document names another issuer, or no https address for its keys");
            }
            keys = JWKSourceBuilder.<SecurityContext>create(URI.create(address).toURL(), web)
                    .refreshAheadCache(false)
                    .outageTolerant(TOLERATED_OUTAGE.toMillis())
                    .build();
        } catch (IOException e) {
            nextAttempt = Instant.now().plus(PAUSE_AFTER_FAILURE);
            LOG.warnf("Cannot discover the OIDC issuer %s: %s", issuer, e);
        }
    }
}
