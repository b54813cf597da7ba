package dev.slipway.executor;

import dev.slipway.contracts.deployment.Launch;
import dev.slipway.contracts.deployment.Settings;
import io.quarkus.runtime.Quarkus;

/** Runs an executor as a process of its own. */
public final class Main {
    // Quarkus registers the main class as a bean, and needs to reach its constructor.
    Main() {}

    public static void main(String... arguments) {
        new Launch(Settings.ofProcess()).callingState().usingKafka().proceed();
        Quarkus.run(arguments);
    }
}
