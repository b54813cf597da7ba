package dev.slipway.systemtests.harness;

import java.util.Map;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** Kafka and PostgreSQL in containers. */
final class ContainerBackends implements Backends {
    private final KafkaContainer kafka = new KafkaContainer("apache/kafka:4.1.1");
    private final PostgreSQLContainer postgres = new PostgreSQLContainer("postgres:17");

    ContainerBackends() {
        Startables.deepStart(kafka, postgres).join();
    }

    @Override
    public Map<String, String> kafkaSettings() {
        return Map.of("kafka.bootstrap.servers", kafka.getBootstrapServers());
    }

    @Override
    public Map<String, String> databaseSettings() {
        String place = postgres.getHost() + ":" + postgres.getMappedPort(PostgreSQLContainer.POSTGRESQL_PORT);
        return Map.of(
                "slipway.database.url", "postgresql://" + place + "/" + postgres.getDatabaseName(),
                "slipway.database.user", postgres.getUsername(),
                "slipway.database.password", postgres.getPassword());
    }

    @Override
    public void close() {
        kafka.stop();
        postgres.stop();
    }
}
