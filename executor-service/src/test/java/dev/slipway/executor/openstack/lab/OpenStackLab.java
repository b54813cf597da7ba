package dev.slipway.executor.openstack.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;

/**
 * Real Keystone, Nova, Neutron, Glance and Placement on loopback, with a fake hypervisor on four compute hosts. It has
 * the images {@code debian} and {@code alpine}, the flavors {@code tiny} to {@code large} and {@code vast}, which fits
 * nowhere, the shared network {@code lab} and the external one {@code public}. A page of any list has four items.
 */
public final class OpenStackLab {
    public static final String IPV6_RANGE = "fd25::/64";

    private static final Path IMAGE = Path.of(
            requireNonNullElse(
                    System.getenv("XDG_CACHE_HOME"), System.getenv().getOrDefault("HOME", "/tmp") + "/.cache"),
            "slipway/tools/openstack");
    private static final List<String> SERVICES = List.of("identity", "placement", "image", "network", "compute");
    private static final Map<String, String> VERSIONS =
            Map.of("identity", "/v3", "image", "/v2", "network", "/v2.0", "compute", "/v2.1");
    private static OpenStackLab shared;

    private final List<Integer> ports;
    private final Project admin;
    /** The services end when its input closes, which is when this JVM ends. */
    @SuppressWarnings({"unused", "FieldCanBeLocal"})
    private Process services;

    private OpenStackLab() throws IOException {
        ports = freePorts();
        start();
        admin = new Project("admin", "pw");
    }

    /** Starts the JVM's one cloud if need be, or skips the test where this machine cannot. */
    public static synchronized OpenStackLab shared() {
        assumeTrue(System.getProperty("user.name").equals("root"), "Only root can run OpenStack's services.");
        assumeTrue(Files.exists(IMAGE.resolve(".installed")), "./dev test --all builds the tree with OpenStack.");
        if (shared == null) {
            try {
                shared = new OpenStackLab();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** The URL of {@code identity}, {@code compute}, {@code network} or {@code image}, with its version. */
    public String url(String service) {
        return "http://127.0.0.1:" + ports.get(SERVICES.indexOf(service)) + VERSIONS.get(service);
    }

    public Project admin() {
        return admin;
    }

    /** An empty project, and an ordinary user who is a member of it. */
    public synchronized Project newProject() {
        String name = "project-" + UUID.randomUUID();
        String password = "secret-" + UUID.randomUUID();
        String project = admin.send("POST", "identity", "/projects", "{'project': {'name': '%s'}}", name)
                .at("/project/id")
                .asText();
        String user = admin.send(
                        "POST", "identity", "/users", "{'user': {'name': '%s', 'password': '%s'}}", name, password)
                .at("/user/id")
                .asText();
        String role =
                admin.get("identity", "/roles?name=member").at("/roles/0/id").asText();
        admin.send("PUT", "identity", "/projects/" + project + "/users/" + user + "/roles/" + role, "");
        return new Project(name, password);
    }

    /** A login that a test uses to see and change the cloud for itself. Its user has the project's name. */
    public final class Project {
        private final String name;
        private final String password;
        private final String token;
        private final JsonNode grant;

        private Project(String name, String password) {
            this.name = name;
            this.password = password;
            String owner = "'name': '" + name + "', 'domain': {'id': 'default'}";
            HttpResponse<String> reply = exchange(
                    "POST",
                    url("identity") + "/auth/tokens",
                    "none",
                    "{'auth': {'identity': {'methods': ['password'], 'password': {'user': {%s, 'password': '%s'}}}, 'scope': {'project': {%s}}}}"
                            .formatted(owner, password, owner));
            this.token = reply.headers().firstValue("X-Subject-Token").orElseThrow();
            this.grant = Json.read(reply.body(), JsonNode.class).path("token");
        }

        public String id() {
            return grant.at("/project/id").asText();
        }

        public String userId() {
            return grant.at("/user/id").asText();
        }

        public String token() {
            return token;
        }

        /** What an openrc file would set. */
        public Map<String, String> environment() {
            return Map.of(
                    "OS_AUTH_URL",
                    url("identity"),
                    "OS_USERNAME",
                    name,
                    "OS_PASSWORD",
                    password,
                    "OS_PROJECT_NAME",
                    name,
                    "OS_USER_DOMAIN_NAME",
                    "Default",
                    "OS_PROJECT_DOMAIN_NAME",
                    "Default",
                    "OS_REGION_NAME",
                    "RegionOne");
        }

        public JsonNode get(String service, String path) {
            return send("GET", service, path, "");
        }

        /** The body is JSON with single quotes, and with %s for each argument. */
        public JsonNode send(String method, String service, String path, String body, String... arguments) {
            for (String argument : arguments) {
                body = body.replaceFirst("%s", Matcher.quoteReplacement(argument));
            }
            String reply = exchange(method, url(service) + path, token, body).body();
            return Json.read(reply.startsWith("{") ? reply : "{}", JsonNode.class);
        }

        /** Reads each page of a list whose path has no query. */
        public List<JsonNode> list(String service, String path, String key) {
            List<JsonNode> all = new ArrayList<>();
            for (int before = -1; all.size() > before; ) {
                before = all.size();
                get(
                                service,
                                path
                                        + (all.isEmpty()
                                                ? ""
                                                : "?marker="
                                                        + all.getLast()
                                                                .path("id")
                                                                .asText()))
                        .path(key)
                        .forEach(all::add);
            }
            return all;
        }

        /** Gives an image four bytes of data, which makes it active. */
        public void upload(String image) {
            exchange("PUT", url("image") + "/images/" + image + "/file", token, "data");
        }

        public List<JsonNode> servers() {
            return list("compute", "/servers/detail", "servers");
        }

        public List<String> serverIds() {
            return servers().stream().map(server -> server.path("id").asText()).toList();
        }
    }

    private static HttpResponse<String> exchange(String method, String url, String token, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMinutes(3))
                .headers(
                        "X-Auth-Token",
                        token,
                        "Content-Type",
                        url.endsWith("/file") ? "application/octet-stream" : "application/json",
                        "OpenStack-API-Version",
                        "compute 2.26")
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build();
        HttpResponse<String> reply;
        // Keystone's server closes each connection without saying so, which would spoil a client's next request.
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            reply = client.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join();
        }
        if (reply.statusCode() >= 300) {
            throw new IllegalStateException(method + " " + url + " gave " + reply.statusCode() + ": " + reply.body());
        }
        return reply;
    }

    /** The logs stay in {@code target}. */
    private void start() throws IOException {
        Path directory = Files.createTempDirectory(Files.createDirectories(Path.of("target", "logs")), "openstack-")
                .toRealPath();
        for (String name : List.of("enter.sh", "services.sh", "populate.py", "run_neutron.py", "run_nova.py")) {
            try (InputStream content = OpenStackLab.class.getResourceAsStream(name)) {
                Files.copy(content, directory.resolve(name));
            }
        }
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "--mount",
                "--pid",
                "--fork",
                "--kill-child",
                "sh",
                directory.resolve("enter.sh").toString(),
                IMAGE.resolve("tree").toString()));
        ports.forEach(port -> command.add(port.toString()));
        services = new ProcessBuilder(command).redirectErrorStream(true).start();
        StringBuilder printed = new StringBuilder();
        BufferedReader lines = services.inputReader(UTF_8);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith("READY")) {
                return;
            }
            printed.append(line).append('\n');
        }
        throw new IllegalStateException("OpenStack did not start. Its logs are in " + directory + ".\n" + printed);
    }

    /** Below the range that the kernel hands out, since they stay unbound for a while. */
    private static List<Integer> freePorts() {
        return new Random()
                .ints(20_000, 30_000)
                .distinct()
                .filter(OpenStackLab::isFree)
                .limit(SERVICES.size())
                .boxed()
                .toList();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
