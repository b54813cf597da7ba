package dev.slipway.systemtests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.standalone.machine.Passwords;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The four services as separate processes, with two executors. Each is given only the secrets that it needs. */
public final class Cluster implements Server, AutoCloseable {
    private final String token = Passwords.generate();
    private final Backends backends;
    private final Service state;
    private final Service planner;
    private final Service gateway;
    private final List<Service> executors;

    Cluster(Backends backends) throws IOException {
        this.backends = backends;
        Map<String, String> kafka = backends.kafkaSettings();
        Map<String, String> serviceToken = Map.of("slipway.service-token", Passwords.generate());
        Map<String, String> secretKey =
                Map.of("slipway.secret-key", Base64.getEncoder().encodeToString(Sealer.randomBytes(Sealer.KEY_BYTES)));
        state = new Service(
                "state-service",
                "state",
                List.of(
                        kafka,
                        backends.databaseSettings(),
                        serviceToken,
                        secretKey,
                        Map.of("slipway.state.workspace-timeout", "10s")));
        Map<String, String> stateUrl =
                Map.of("slipway.state-url", state.address().toString());
        List<Map<String, String>> worker = List.of(kafka, serviceToken, stateUrl);
        planner = new Service("planner-service", "planner", worker);
        executors = List.of(
                new Service("executor-service", "executor-1", worker),
                new Service("executor-service", "executor-2", worker));
        gateway = new Service(
                "api-gateway", "gateway", List.of(serviceToken, stateUrl, Map.of("slipway.admin-token", token)));
    }

    /** Starts all the services that are not running at once, in no order, and waits until each is ready. */
    public Cluster running() throws IOException {
        for (Service service : services()) {
            service.start();
        }
        services().forEach(Service::awaitReady);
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
