package dev.slipway.systemtests.deployment;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A Kafka broker in this JVM, with the settings that it is given. */
final class Broker implements AutoCloseable {
    private final KafkaRaftServer server;

    /** Each of {@code scramUsers} is as {@code kafka-storage --add-scram} takes it. */
    Broker(Path directory, Uuid cluster, Map<String, String> settings, List<String> scramUsers) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(Integer.parseInt(settings.get("node.id")))
                .setClusterId(cluster.toString())
                .setDirectories(List.of(directory.toString()))
                .setMetadataLogDirectory(directory.toString())
                .setControllerListenerName(settings.get("controller.listener.names"))
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .setScramArguments(scramUsers)
                .run();
        Properties properties = new Properties();
        properties.putAll(settings);
        properties.setProperty("log.dirs", directory.toString());
        properties.setProperty("log.cleaner.dedupe.buffer.size", "2097152");
        properties.setProperty("controlled.shutdown.enable", "false");
        server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        server.startup();
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
