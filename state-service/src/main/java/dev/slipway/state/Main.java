package dev.slipway.state;

import dev.slipway.contracts.deployment.Launch;
import dev.slipway.contracts.deployment.Settings;
import dev.slipway.state.callers.Credentials;
import dev.slipway.state.database.DatabaseAccess;
import dev.slipway.state.database.SecretKeys;
import io.quarkus.runtime.Quarkus;

/** Runs the state service as a process of its own. */
public final class Main {
    private static final String PASSWORD = "slipway.database.password";

    // Quarkus registers the main class as a bean, and needs to reach its constructor.
    Main() {}

    public static void main(String... arguments) {
        launch(Settings.ofProcess()).proceed();
        Quarkus.run(arguments);
    }

    static Launch launch(Settings settings) {
        Launch launch = new Launch(settings)
                .require(
                        SecretKeys.CURRENT,
                        "It encrypts the database, and has no default. For a new database, make one with: openssl rand"
                                + " -base64 32")
                .require(DatabaseAccess.URL, "It has the form postgresql://host:5432/name.")
                .require("slipway.database.user", "It is the PostgreSQL role that owns the database.")
                .require(PASSWORD, "It is the password of the PostgreSQL role, and has no default.")
                .secrets(SecretKeys.CURRENT, SecretKeys.PREVIOUS, PASSWORD)
                .secrets(Credentials.SHARED, Credentials.GATEWAY, Credentials.PLANNER, Credentials.POOLS)
                .check(all -> all.secret(SecretKeys.CURRENT)
                        .ifPresent(key -> new SecretKeys(key, all.secret(SecretKeys.PREVIOUS))))
                .derive(DatabaseAccess::driverSettings)
                .usingKafka()
                .serving();
        return launch.hasOtherSources() ? launch : launch.check(all -> new Credentials(all::secret));
    }
}
