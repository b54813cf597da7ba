package dev.slipway.systemtests.harness;

import java.io.IOException;
import java.util.Map;

/** The Kafka and the PostgreSQL of a cluster. Settings are under the names that the services read. */
public interface Backends extends AutoCloseable {
    Map<String, String> kafkaSettings();

    Map<String, String> databaseSettings();

    @Override
    void close() throws IOException;
}
