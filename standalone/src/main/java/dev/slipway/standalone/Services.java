package dev.slipway.standalone;

import dev.slipway.standalone.machine.StartException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The Quarkus application that holds the four services. */
public final class Services implements QuarkusApplication {
    /** What to do once the services answer requests. */
    @FunctionalInterface
    interface Listening {
        void announce() throws IOException;
    }

    // Quarkus makes the instance itself, so nothing can be handed to a constructor.
    private static volatile Listening listening = () -> {};

    /** Hands Quarkus its settings, and does the part of its start that needs neither Kafka nor PostgreSQL. */
    static void prepare(Map<String, String> settings) {
        // Quarkus would expand ${...} in a path.
        settings.forEach((name, value) -> System.setProperty(name, value.replace("${", "\\${")));
        try {
            Class.forName(
                    "io.quarkus.runner.ApplicationImpl",
                    true,
                    Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException | ExceptionInInitializerError e) {
            throw new StartException("The services did not start: " + describe(e), e);
        }
    }

    /** Returns when the services have stopped. */
    static void runUntilStopped(Listening whenListening) {
        listening = whenListening;
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Quarkus.run(Services.class, (status, thrown) -> failure.set(thrown));
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw new StartException("The services did not start: " + describe(thrown), thrown);
        }
    }

    static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root.getMessage() == null ? root.toString() : root.getMessage();
    }

    @Override
    public int run(String... arguments) throws IOException {
        listening.announce();
        Quarkus.waitForExit();
        return 0;
    }
}
