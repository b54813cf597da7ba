package dev.slipway.executor.terraform.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.ssh.fleet.Programs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPInputStream;

/** A real Consul server on loopback, which keeps its data and its ports across a restart. It ends when the JVM does. */
public final class ConsulAgent implements AutoCloseable {
    public static final String NODE = "lab";
    public static final String DATACENTER = "dc1";

    /** With ACLs, it may do everything, and a request with no token nothing. This class's own requests use it. */
    public static final String MANAGEMENT_TOKEN = "5f0c7b1e-8a54-4d0b-9c36-2e71d4a9b803";

    /** Its input closes even if the JVM is killed. It ends when the agent does. */
    private static final String SUPERVISED =
            "exec 3<&0; \"$0\" agent -config-file \"$1\" & agent=$!; (read -r _ <&3; kill $agent) & wait $agent";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Path program;
    private final Path directory;
    private final boolean acls;
    private final List<Integer> ports = ThreadLocalRandom.current()
            // Below the ports that the system gives to clients, so that none is taken while the agent is stopped.
            .ints(20_000, 32_000)
            .distinct()
            .filter(ConsulAgent::isFree)
            .limit(3)
            .boxed()
            .toList();
    private Process process;

    private ConsulAgent(Path directory, boolean acls) {
        Optional<Path> found = Programs.find("consul");
        assumeTrue(found.isPresent(), "Consul is not installed");
        this.program = found.orElseThrow();
        this.directory = directory.toAbsolutePath();
        this.acls = acls;
    }

    /** Starts one that keeps its data and its log in the directory. Where it is not installed, the test is skipped. */
    public static ConsulAgent in(Path directory) {
        return new ConsulAgent(directory, false).start();
    }

    public static ConsulAgent withAcls(Path directory) {
        return new ConsulAgent(directory, true).start();
    }

    /** Returns once it leads and its node is healthy, so that it takes writes and sessions. */
    public ConsulAgent start() {
        Path log = directory.resolve("consul.log");
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", "-c", SUPERVISED, program.toString(), configure().toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("CONSUL_"));
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        await("Consul leads, as " + log + " should show")
                .atMost(Duration.ofMinutes(2))
                .failFast(() -> {
                    if (!process.isAlive()) {
                        throw new AssertionError("Consul has ended: " + Programs.read(log));
                    }
                })
                .ignoreExceptions()
                .until(() -> get("/v1/health/node/" + NODE + "?consistent")
                        .toString()
                        .contains("passing"));
        return this;
    }

    /** Returns once it has ended. {@link #start} brings it back. */
    public void stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process.onExit().join();
    }

    /** {@code host:port} */
    public String address() {
        return "127.0.0.1:" + ports.getFirst();
    }

    public URI url() {
        return URI.create("http://" + address());
    }

    /** Registers a service with the agent. It has no check, so it is passing. */
    public void register(String id, String name, String address, int port, String... tags) {
        put(
                "/v1/agent/service/register",
                Map.of("ID", id, "Name", name, "Address", address, "Port", port, "Tags", tags));
    }

    public void deregister(String id) {
        put("/v1/agent/service/deregister/" + id, Map.of());
    }

    public void setKey(String key, String value) {
        succeeded(send("PUT", "/v1/kv/" + key, value.getBytes(UTF_8)));
    }

    /** Deletes every key that starts so. */
    public void deleteKeys(String prefix) {
        succeeded(send("DELETE", "/v1/kv/" + prefix + "?recurse", new byte[0]));
    }

    public Optional<byte[]> key(String key) {
        return found("/v1/kv/" + key + "?raw");
    }

    public List<String> keys(String prefix) {
        return found("/v1/kv/" + prefix + "?keys")
                .map(json -> List.of(Json.read(json, String[].class)))
                .orElse(List.of());
    }

    /** The state of a task, which must be gzipped and where Consul-Terraform-Sync keeps it. */
    public JsonNode state(String task) {
        byte[] stored = key("consul-terraform-sync/terraform-env:" + task).orElseThrow();
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(stored))) {
            return Json.read(json.readAllBytes(), JsonNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes a token with these ACL rules, and gives its secret. */
    public String token(String name, String rules) {
        put("/v1/acl/policy", Map.of("Name", name, "Rules", rules));
        return put("/v1/acl/token", Map.of("Policies", List.of(Map.of("Name", name))))
                .path("SecretID")
                .asText();
    }

    /** The path starts with {@code /v1/}. Any answer but 200 throws. */
    public JsonNode get(String path) {
        return json(send("GET", path, new byte[0]));
    }

    public JsonNode put(String path, Object body) {
        return json(send("PUT", path, Json.bytes(body)));
    }

    @Override
    public void close() {
        stop();
        http.shutdownNow();
    }

    private Path configure() {
        return Programs.write(directory.resolve("consul.hcl"), """
                node_name            = "%s"
                datacenter           = "%s"
                data_dir             = %s
                server               = true
                bootstrap            = true
                bind_addr            = "127.0.0.1"
                client_addr          = "127.0.0.1"
                disable_update_check = true
                ports {
                  http     = %s
                  server   = %s
                  serf_lan = %s
                  serf_wan = -1
                  dns      = -1
                }
                performance {
                  raft_multiplier = 1
                }
                %s""".formatted(
                        NODE,
                        DATACENTER,
                        Json.text(directory.resolve("data").toString()),
                        ports.get(0),
                        ports.get(1),
                        ports.get(2),
                        !acls ? "" : """
                                        acl {
                                          enabled        = true
                                          default_policy = "deny"
                                          tokens {
                                            master = "%1$s"
                                            agent  = "%1$s"
                                          }
                                        }
                                        """.formatted(MANAGEMENT_TOKEN)));
    }

    private Optional<byte[]> found(String path) {
        HttpResponse<byte[]> answer = send("GET", path, new byte[0]);
        return answer.statusCode() == 404 ? Optional.empty() : Optional.of(succeeded(answer));
    }

    private HttpResponse<byte[]> send(String method, String path, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path))
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        if (acls) {
            request.header("X-Consul-Token", MANAGEMENT_TOKEN);
        }
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
    }

    private static JsonNode json(HttpResponse<byte[]> answer) {
        byte[] body = succeeded(answer);
        return body.length == 0 ? Json.MAPPER.missingNode() : Json.read(body, JsonNode.class);
    }

    private static byte[] succeeded(HttpResponse<byte[]> answer) {
        if (answer.statusCode() != 200) {
            throw new IllegalStateException(answer + ": " + new String(answer.body(), UTF_8));
        }
        return answer.body();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
