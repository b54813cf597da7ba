package dev.slipway.gateway;

import dev.slipway.contracts.deployment.Launch;
import dev.slipway.contracts.deployment.Settings;
import io.quarkus.runtime.Quarkus;

/** Runs a gateway as a process of its own. */
public final class Main {
    // Quarkus registers the main class as a bean, and needs to reach its constructor.
    Main() {}

    public static void main(String... arguments) {
        new Launch(Settings.ofProcess())
                .require(
                        "slipway.admin-token",
                        "It is the first token of the REST API, and has no default. Make one with: openssl rand -hex 32")
                .secrets("slipway.admin-token")
                .callingState()
                .serving()
                .proceed();
        Quarkus.run(arguments);
    }
}
