package dev.slipway.systemtests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.consul.ConsulClient;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskResponse;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.executor.terraform.lab.ConsulAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A directory with a configuration of tasks and the modules of {@code resources/tasks}, beside a Consul. Its tasks end with it. */
public final class Sync implements AutoCloseable {
    public static final String UNBUFFERED = "driver \"slipway\" {}\nbuffer_period { enabled = false }\n";

    private static final Path MODULES = Build.ROOT.resolve("system-tests/src/test/resources/tasks");

    private final Server server;
    private final ConsulAgent consul;
    private final ConsulClient client;
    private final Path directory;
    private final List<Program> daemons = new ArrayList<>();
    private Cli cli;

    public Sync(Server server, ConsulAgent consul, String token, Path directory) throws IOException {
        this.server = server;
        this.consul = consul;
        this.client =
                new ConsulClient(new ConsulAccess(consul.url(), token, null, TlsSettings.DEFAULT, Patience.LIMIT));
        this.directory = directory;
        this.cli = server.cli().in(directory).with("CONSUL_HTTP_ADDR", consul.address());
        copy(MODULES);
    }

    public static Sync of(Lab lab, Server server) throws Exception {
        return lab.closeLater(new Sync(server, lab.closeLater(ConsulAgent.in(lab.directory())), null, lab.directory()));
    }

    /** A task that watches the service of its own name. */
    public static String task(String name, String module, String... more) {
        return "task {\n name = \"%s\"\n module = \"./%s\"\n condition \"services\" { names = [\"%s\"] }\n%s\n}\n"
                .formatted(name, module, name, String.join("\n", more));
    }

    /** Configures a task that runs a script on each instance of its service. */
    public Sync provisioning(String name, Host host) throws IOException {
        Files.writeString(
                directory.resolve("login.tfvars"),
                "private_key = "
                        + Json.text(Files.readString(Path.of(host.variables().keyPath()))));
        return configure(UNBUFFERED + task(name, "remote", "variable_files = [\"login.tfvars\"]"));
    }

    public void register(String service, String id, Host host) {
        register(
                service,
                id,
                host.address(),
                host.port(),
                Map.of(
                        "user",
                        host.variables().user(),
                        "directory",
                        host.variables().directory()));
    }

    public void copy(Path from) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = directory.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    public ConsulAgent consul() {
        return consul;
    }

    public Path directory() {
        return directory;
    }

    public Cli cli() {
        return cli;
    }

    public Sync with(String variable, String value) {
        cli = cli.with(variable, value);
        return this;
    }

    public Sync configure(String text) throws IOException {
        Files.writeString(directory.resolve("tasks.hcl"), text);
        return this;
    }

    /** {@code slipway start} with one flag, to its end. */
    public Outcome run(String mode) throws IOException {
        return cli.run("start", "-config-file", "tasks.hcl", mode);
    }

    /** Starts the daemon, and waits until the server has its tasks. */
    public Program start(String... flags) throws IOException {
        Program daemon = cli.start(Stream.concat(Stream.of("start", "-config-file", "tasks.hcl"), Stream.of(flags))
                .toArray(String[]::new));
        daemons.add(daemon);
        Patience.await("the server has the configuration")
                .failFast(() -> assertThat(daemon.handle().isAlive())
                        .as(daemon.printed())
                        .isTrue())
                .ignoreExceptionsMatching(e -> e instanceof IOException || e instanceof UncheckedIOException)
                .until(() -> server.api().text("/v1/task-setup").contains(directory.toString()));
        return daemon;
    }

    public void register(String service, String id) {
        register(service, id, "127.0.0.1", 8000, Map.of());
    }

    /** In the catalog, on a node that no agent tidies. */
    public void register(String service, String id, String address, int port, Map<String, String> meta) {
        client.put(
                "/v1/catalog/register",
                Map.of(
                        "Node",
                        "outside",
                        "Address",
                        "127.0.0.2",
                        "Service",
                        Map.of("Service", service, "ID", id, "Address", address, "Port", port, "Meta", meta)));
    }

    public void deregister(String id) {
        client.put("/v1/catalog/deregister", Map.of("Node", "outside", "ServiceID", id));
    }

    public Path file(String task, String name) throws IOException {
        return Files.createDirectories(directory.resolve("sync-tasks").resolve(task))
                .resolve(name);
    }

    /** Empty if there is no such file. */
    public String read(String task, String name) throws IOException {
        try {
            return Files.readString(file(task, name));
        } catch (NoSuchFileException e) {
            return "";
        }
    }

    public void awaitText(String task, String name, String text) {
        Patience.await(task + "/" + name + " has " + text)
                .untilAsserted(() -> assertThat(read(task, name)).as(this::log).contains(text));
    }

    /** Newest first. */
    public List<TaskEvent> events(String task) throws IOException {
        return Json.read(
                        server.api()
                                .text("/v1/tasks/" + task + "/events?limit=1000")
                                .getBytes(UTF_8),
                        new TypeReference<Page<TaskEvent>>() {})
                .items();
    }

    /** The newest event, once there are this many. */
    public TaskEvent awaitEvent(String task, int count) throws IOException {
        Patience.await(task + " has " + count + " events")
                .ignoreExceptionsInstanceOf(IOException.class)
                .untilAsserted(() -> assertThat(events(task)).as(this::log).hasSizeGreaterThanOrEqualTo(count));
        List<TaskEvent> events = events(task);
        assertThat(events).hasSize(count);
        return events.getFirst();
    }

    public void awaitSuccess(String task, int count) throws IOException {
        assertThat(awaitEvent(task, count).error()).isNull();
    }

    /** What a client with no token reads. */
    public JsonNode open(String path) throws IOException {
        return Json.read(Api.fetch(HttpRequest.newBuilder(server.address().resolve(path))), JsonNode.class);
    }

    public String health(String task) throws IOException {
        return open("/v1/status/tasks/" + task).path(task).path("status").asText();
    }

    @Override
    public void close() throws Exception {
        try (client) {
            for (TaskSpec task : tasks()) {
                server.api().send("DELETE", "/v1/tasks/" + task.name(), "");
            }
            for (Path hold : holds()) {
                Files.delete(hold);
            }
            Patience.await("the tasks are gone").until(() -> tasks().isEmpty());
        } finally {
            for (Program daemon : daemons) {
                daemon.close();
            }
        }
    }

    private List<Path> holds() throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.endsWith("hold")).toList();
        }
    }

    private List<TaskSpec> tasks() throws IOException {
        return Json.read(server.api().text("/v1/tasks"), TaskResponse.All.class).tasks();
    }

    private String log() {
        try {
            return daemons.isEmpty() ? "" : daemons.getLast().printed().replace("%", "%%");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
