package dev.slipway.gateway.access;

import dev.slipway.gateway.GatewaySettings;
import dev.slipway.gateway.oidc.Trust;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Checks the OIDC file at start-up, so that a mistake stops the gateway and not a pipeline. */
@Singleton
final class TrustedIssuers {
    @Produces
    @Singleton
    @Startup
    Trust load(AccessSettings settings, GatewaySettings gateway) {
        Optional<Path> file = settings.oidcFile().map(Path::of);
        // The local server always has the setting, and seldom the file.
        if (!gateway.local() && file.isPresent() && !Files.exists(file.get())) {
            throw new ConfigurationException(
                    "SLIPWAY_ACCESS_OIDC_FILE names " + file.get() + ", which does not exist.");
        }
        Trust trust = new Trust(file);
        try {
            trust.check();
        } catch (IllegalArgumentException mistake) {
            throw new ConfigurationException(mistake.getMessage());
        }
        return trust;
    }
}
