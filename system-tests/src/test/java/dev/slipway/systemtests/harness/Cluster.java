package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.standalone.machine.Passwords;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The four services as separate processes, with two executors. Each has the environment that {@code docker-compose.yml}
 * gives it, with the addresses of loopback in place of the containers' names.
 */
public final class Cluster implements Server, AutoCloseable {
    /** A pool that has a token, and no executor. */
    public static final String IDLE_POOL = "idle";

    private final String token;
    private final String sharedToken = Passwords.generate();
    private final String idlePoolToken = Passwords.generate();
    private final Backends backends;
    private final Service state;
    private final Service planner;
    private final Service gateway;
    private final List<Service> executors;

    Cluster(Backends backends) throws IOException {
        this.backends = backends;
        Compose compose = Compose.withNewSecrets()
                .with("KAFKA_PASSWORD", backends.kafkaPassword().orElse(""))
                .with("OTHER_POOLS", IDLE_POOL + "=" + idlePoolToken);
        token = compose.variables().get("SLIPWAY_ADMIN_TOKEN");
        Map<String, String> kafka = new HashMap<>(
                Map.of("kafka.bootstrap.servers", backends.kafkaSettings().get("kafka.bootstrap.servers")));
        if (backends.kafkaPassword().isEmpty()) {
            kafka.put("slipway.kafka.username", "");
        }
        state = new Service(
                "state-service",
                "state",
                List.of(
                        compose.environment("state-service"),
                        kafka,
                        backends.databaseSettings(),
                        Map.of("slipway.service-token", sharedToken),
                        Map.of("slipway.state.workspace-timeout", "10s")));
        Map<String, String> stateUrl =
                Map.of("slipway.state-url", state.address().toString());
        planner = new Service(
                "planner-service", "planner", List.of(compose.environment("planner-service"), kafka, stateUrl));
        List<Map<String, String>> executor = List.of(compose.environment("executor-service"), kafka, stateUrl);
        executors = List.of(
                new Service("executor-service", "executor-1", executor),
                new Service("executor-service", "executor-2", executor));
        executors.forEach(each -> each.useInOtherPools(sharedToken));
        gateway = new Service("api-gateway", "gateway", List.of(compose.environment("api-gateway"), stateUrl));
    }

    /** The credential that is good for every call. Only an executor's replica in a pool of its own is given it. */
    public String sharedToken() {
        return sharedToken;
    }

    public String idlePoolToken() {
        return idlePoolToken;
    }

    /** Starts all the services that are not running at once, in no order, and waits until each is ready. */
    public Cluster running() throws IOException {
        Service.startAll(services());
        return this;
    }

    public Backends backends() {
        return backends;
    }

    public Service state() {
        return state;
    }

    public Service planner() {
        return planner;
    }

    public Service gateway() {
        return gateway;
    }

    /** One that no test shares, and that its caller closes. */
    public static Cluster ofItsOwn() throws IOException, InterruptedException {
        return new Cluster(new LocalBackends());
    }

    public List<Service> executors() {
        return executors;
    }

    /** Either of the two. */
    public Service executor() {
        return executors.getFirst();
    }

    Service spareExecutor() {
        return executors.getLast();
    }

    /** The executor that has an SSH connection to the host. */
    public Service executorOn(Host host) throws IOException {
        String sockets = Program.run(
                        "ss", "-Htnp", "state", "established", "dst", host.address(), "dport", "=", ":" + host.port())
                .succeeded()
                .out();
        List<Service> connected = executors.stream()
                .filter(executor -> sockets.contains("pid=" + executor.pid() + ","))
                .toList();
        assertThat(connected).as("the executors among %s", sockets).hasSize(1);
        return connected.getFirst();
    }

    @Override
    public URI address() {
        return gateway.address();
    }

    @Override
    public String token() {
        return token;
    }

    @Override
    public Map<String, String> clientEnvironment() {
        return Map.of("SLIPWAY_ADDR", address().toString(), "SLIPWAY_TOKEN", token);
    }

    @Override
    public Storage storage() {
        Map<String, String> settings = new HashMap<>(backends.kafkaSettings());
        settings.putAll(backends.databaseSettings());
        return new Storage(settings);
    }

    @Override
    public List<Path> logs() {
        return services().stream().map(Service::log).toList();
    }

    @Override
    public void close() throws IOException {
        services().forEach(Service::retire);
        backends.close();
    }

    private List<Service> services() {
        return Stream.concat(Stream.of(state, planner, gateway), executors.stream())
                .toList();
    }
}
