package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** The Kafka and the PostgreSQL of a cluster. Settings are under the names that the services read. */
public interface Backends extends AutoCloseable {
    Map<String, String> kafkaSettings();

    Map<String, String> databaseSettings();

    /** That of the user {@code slipway}, if the broker asks for one. */
    default Optional<String> kafkaPassword() {
        return Optional.empty();
    }

    @Override
    void close() throws IOException;
}
