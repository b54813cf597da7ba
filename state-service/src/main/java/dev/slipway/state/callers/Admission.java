package dev.slipway.state.callers;

import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.Config;

/** Reads the credentials from the settings. */
@Singleton
final class Admission {
    @Produces
    @Singleton
    @Startup
    Credentials credentials(Config config) {
        return new Credentials(name -> config.getOptionalValue(name, String.class));
    }
}
