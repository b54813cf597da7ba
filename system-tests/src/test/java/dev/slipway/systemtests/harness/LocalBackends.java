package dev.slipway.systemtests.harness;

import dev.slipway.standalone.kafka.KafkaBroker;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.postgres.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A Kafka broker in this JVM, and the machine's PostgreSQL as a child process. */
public final class LocalBackends implements Backends {
    private final Path directory = Files.createTempDirectory("slipway-test-");
    private final KafkaBroker kafka = new KafkaBroker(directory.resolve("kafka"));
    private final PostgresServer postgres = new PostgresServer(directory.resolve("postgresql"), System.getenv());

    LocalBackends() throws IOException, InterruptedException {
        try {
            kafka.start();
            postgres.start();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    public PostgresServer postgres() {
        return postgres;
    }

    public void stopKafka() {
        kafka.close();
    }

    /** Starts a broker at the old one's address, with no topics, no consumer groups and a new cluster id. */
    public void startEmptyKafka() throws IOException {
        kafka.start();
    }

    /** {@code kill -9}. It returns when PostgreSQL has been started again, and may still be recovering. */
    public void killPostgres() {
        ProcessHandle killed = postgres.process();
        killed.destroyForcibly();
        Patience.await("a new PostgreSQL").until(() -> !postgres.process().equals(killed));
    }

    @Override
    public Map<String, String> kafkaSettings() {
        return kafka.serviceSettings();
    }

    @Override
    public Optional<String> kafkaPassword() {
        return Optional.of(kafka.password());
    }

    @Override
    public Map<String, String> databaseSettings() {
        return postgres.serviceSettings();
    }

    @Override
    public void close() throws IOException {
        kafka.close();
        postgres.close();
        PrivateFiles.deleteTree(directory);
    }
}
