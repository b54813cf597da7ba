package dev.slipway.standalone;

import static java.util.stream.Collectors.joining;

import dev.slipway.contracts.ClassArchive;
import dev.slipway.contracts.Release;
import dev.slipway.contracts.messages.Topics;
import dev.slipway.standalone.home.Home;
import dev.slipway.standalone.home.HomeLock;
import dev.slipway.standalone.kafka.KafkaBroker;
import dev.slipway.standalone.machine.Loopback;
import dev.slipway.standalone.machine.Passwords;
import dev.slipway.standalone.machine.PrivateFiles;
import dev.slipway.standalone.machine.StartException;
import dev.slipway.standalone.postgres.PostgresServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Starts the parts of the local server in order, and stops them in the opposite order. */
final class StandaloneServer {
    private static final Logger LOG = Logger.getLogger("dev.slipway.standalone");
    private static final int DEFAULT_PORT = 8558;
    private static final int STOP_SECONDS = 30;
    private static final List<String> TOPICS =
            List.of("slipway.changes", "slipway.results", Topics.steps(Topics.DEFAULT_POOL));

    private final Home home;
    private final HomeLock lock;
    private final URI address;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean stopping;
    private volatile boolean served;

    private StandaloneServer(Home home, HomeLock lock, int port) {
        this.home = home;
        this.lock = lock;
        this.address = URI.create("http://" + Loopback.HOST + ":" + port);
    }

    /** Returns when the server has stopped. */
    static void run(Map<String, String> environment) throws IOException, InterruptedException {
        // Until Quarkus sets up logging it queues every level, and Kafka has much to say.
        Logger.getLogger("").setLevel(Level.WARNING);
        int port = port(environment);
        Home home = Home.open(environment);
        StandaloneServer server = new StandaloneServer(home, HomeLock.take(home), port);
        Runtime.getRuntime().addShutdownHook(new Thread(server::awaitStop, "standalone-stop"));
        try (server.lock) {
            server.serve(environment);
        } finally {
            server.stopped.countDown();
        }
    }

    private void serve(Map<String, String> environment) throws IOException, InterruptedException {
        checkPort();
        Map<String, String> settings = ownSettings();
        try (PostgresServer postgres = new PostgresServer(home.postgres(), environment);
                KafkaBroker kafka = new KafkaBroker(home.scratch().resolve("kafka"))) {
            Map<String, String> connections = new TreeMap<>(postgres.serviceSettings());
            connections.putAll(kafka.serviceSettings());
            settings.putAll(connections);
            publish(connections);

            Future<?> database = inBackground("postgres-start", postgres::start);
            Future<?> broker = inBackground("kafka-start", () -> {
                kafka.start();
                kafka.createTopics(TOPICS);
            });
            Services.prepare(settings);
            await(database);
            await(broker);
            if (!stopping) {
                Services.runUntilStopped(this::announce);
            }
        } finally {
            Files.deleteIfExists(home.connections());
            PrivateFiles.deleteTree(home.scratch());
        }
    }

    private void checkPort() {
        try {
            Loopback.reserve(address.getPort());
        } catch (IOException e) {
            throw new StartException(
                    "The server cannot listen on port " + address.getPort() + " of " + Loopback.HOST + " ("
                            + e.getMessage() + "). Free the port, or set SLIPWAY_PORT to another.",
                    e);
        }
    }

    private Map<String, String> ownSettings() throws IOException {
        Map<String, String> settings = new TreeMap<>();
        settings.put("quarkus.http.host", address.getHost());
        settings.put("quarkus.http.port", Integer.toString(address.getPort()));
        settings.put(
                "quarkus.http.body.uploads-directory",
                PrivateFiles.createEmpty(home.scratch().resolve("uploads")).toString());
        settings.put("quarkus.log.file.path", home.log().toString());
        settings.put("slipway.state-url", address.toString());
        settings.put("slipway.service-token", Passwords.generate());
        settings.put("slipway.secret-key", home.secretKey());
        settings.put("slipway.admin-token", home.adminToken());
        settings.put("slipway.gateway.local", "true");
        settings.put(
                "slipway.access.oidc-file",
                home.directory().resolve("oidc.json").toString());
        settings.put(
                "slipway.executor.workspace-directory",
                home.scratch().resolve("workspaces").toString());
        settings.put("slipway.state.partitions", "1");
        return settings;
    }

    private void publish(Map<String, String> connections) throws IOException {
        PrivateFiles.write(
                home.connections(),
                connections.entrySet().stream()
                        .map(setting -> setting.getKey() + "=" + setting.getValue() + "\n")
                        .collect(joining()));
    }

    private void announce() throws IOException {
        lock.announce(address);
        served = true;
        LOG.info("Slipway " + Release.version() + " is listening at " + address + ", with its data in "
                + home.directory());
    }

    /** Keeps the JVM alive after a signal, while Quarkus stops the services and the main thread stops the rest. */
    private void awaitStop() {
        stopping = true;
        try {
            if (stopped.getCount() > 0) {
                lock.withdraw();
            }
            if (!stopped.await(STOP_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("The server did not stop within " + STOP_SECONDS + " s, so it ends as it is.");
                PostgresServer.endLeftover(home.postgres());
                Runtime.getRuntime().halt(1);
            }
            if (served) {
                ClassArchive.save();
            }
        } catch (IOException | InterruptedException e) {
            System.err.println("The server did not stop cleanly: " + e);
        }
    }

    private static int port(Map<String, String> environment) {
        String text = environment.getOrDefault("SLIPWAY_PORT", "");
        if (text.isEmpty()) {
            return DEFAULT_PORT;
        }
        if (!text.matches("[1-9]\\d{0,4}") || Integer.parseInt(text) > 65535) {
            throw new StartException("SLIPWAY_PORT must be a number from 1 to 65535, not \"" + text + "\".");
        }
        return Integer.parseInt(text);
    }

    @FunctionalInterface
    private interface Start {
        void run() throws IOException, InterruptedException;
    }

    private static Future<?> inBackground(String name, Start start) {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            start.run();
            return true;
        });
        Thread.ofPlatform().name(name).start(task);
        return task;
    }

    private static void await(Future<?> start) throws InterruptedException {
        try {
            start.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof StartException known
                    ? known
                    : new StartException("The server did not start: " + Services.describe(e), e);
        }
    }
}
