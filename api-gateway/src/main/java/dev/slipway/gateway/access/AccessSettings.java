package dev.slipway.gateway.access;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** The settings of signing in. */
@ConfigMapping(prefix = "slipway.access")
public interface AccessSettings {
    /** The JSON file of the OIDC issuers that are trusted. */
    Optional<String> oidcFile();

    /** How long the token lasts that an OIDC token is exchanged for. */
    @WithDefault("6h")
    Duration exchangeLifetime();

    /** How long a browser stays signed in. */
    @WithDefault("12h")
    Duration sessionLifetime();
}
