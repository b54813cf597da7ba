package dev.slipway.standalone.kafka;

import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.Passwords;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/**
 * A single KRaft broker on loopback, behind a generated password. Every start is from an empty directory: the services
 * send again whatever was lost, which is quicker than recovering logs and waiting out dead group members. It can be
 * started again after {@link #close}, at the same address and with the same password.
 */
public final class KafkaBroker implements AutoCloseable {
    private static final String USER = "slipway";
    private static final int NODE = 1;

    private final Path directory;
    private final int port;
    private final int controllerPort;
    private final String password = Passwords.generate();
    private @Nullable KafkaRaftServer server;

    /** Picks the ports. The directory is the broker's alone, and is emptied by {@link #start}. */
    public KafkaBroker(Path directory) throws IOException {
        this.directory = directory.toAbsolutePath();
        this.port = Loopback.freePort();
        this.controllerPort = Loopback.freePort();
    }

    public String bootstrapServers() {
        return Loopback.HOST + ":" + port;
    }

    public String password() {
        return password;
    }

    /** What a Kafka client needs to connect. */
    public Map<String, String> clientSettings() {
        return Map.of(
                "bootstrap.servers",
                bootstrapServers(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                login() + ";");
    }

    /** The same, under the names that the services read. */
    public Map<String, String> serviceSettings() {
        Map<String, String> settings = new TreeMap<>();
        clientSettings().forEach((name, value) -> settings.put("kafka." + name, value));
        return settings;
    }

    public synchronized void start() throws IOException {
        if (server != null) {
            throw new IllegalStateException("The broker is already running");
        }
        if (directory.toString().contains(",")) {
            throw new StartException("Kafka cannot keep its data in " + directory + ", as the path has a comma.");
        }
        PrivateFiles.createEmpty(directory);
        format();
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings(), false), Time.SYSTEM);
        server.startup();
    }

    /** Creates topics of one partition, and the one for consumer groups, so that no first consumer waits for them. */
    public void createTopics(List<String> names) throws InterruptedException {
        List<NewTopic> topics = new ArrayList<>();
        names.forEach(name -> topics.add(new NewTopic(name, 1, (short) 1)));
        topics.add(new NewTopic("__consumer_offsets", 1, (short) 1).configs(Map.of("cleanup.policy", "compact")));
        Properties settings = new Properties();
        settings.putAll(clientSettings());
        settings.setProperty("metric.reporters", "");
        try (Admin admin = Admin.create(settings)) {
            admin.createTopics(topics).all().get();
        } catch (ExecutionException e) {
            throw new StartException("Kafka did not create its topics: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    private void format() {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(NODE)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setDirectories(List.of(directory.toString()))
                    .setMetadataLogDirectory(directory.toString())
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
        } catch (Exception e) {
            throw new StartException("Kafka could not prepare " + directory + ": " + e.getMessage(), e);
        }
    }

    private Properties settings() throws IOException {
        Properties settings = new Properties();
        try (var fixed = KafkaBroker.class.getResourceAsStream("broker.properties")) {
            settings.load(fixed);
        }
        String controller = Loopback.HOST + ":" + controllerPort;
        String accounts = login() + " user_" + USER + "=\"" + password + "\";";
        settings.setProperty("node.id", Integer.toString(NODE));
        settings.setProperty("log.dirs", directory.toString());
        settings.setProperty("listeners", "BROKER://" + bootstrapServers() + ",CONTROLLER://" + controller);
        settings.setProperty("controller.quorum.voters", NODE + "@" + controller);
        settings.setProperty("listener.name.broker.plain.sasl.jaas.config", accounts);
        settings.setProperty("listener.name.controller.plain.sasl.jaas.config", accounts);
        return settings;
    }

    private String login() {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + USER + "\" password=\""
                + password + "\"";
    }
}
