package dev.slipway.executor.openstack.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import org.awaitility.Awaitility;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Credentials, TLS and retries, against a scripted server that is both Keystone and Nova. */
class SessionTest {
    private static final Route THINGS = Route.of("things");

    private record Answer(int status, String body) {}

    private final Attributes block =
            new Attributes(OpenStackSchemas.ALL.arguments().type());
    private final Map<String, String> variables =
            new HashMap<>(Map.of("OS_USERNAME", "ann", "OS_PASSWORD", "from-variable", "OS_PROJECT_NAME", "web"));
    private final Call call = Call.detached(Duration.ofMinutes(2));
    private final List<JsonNode> logins = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
    private volatile Duration lifetime = Duration.ofHours(1);
    private String url;

    @TempDir
    Path home;

    @BeforeEach
    void listen() throws IOException {
        serve(HttpServer.create(), "http");
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable one : opened) {
            one.close();
        }
    }

    @Test
    void theBlockWinsOverTheVariables() throws FailureException {
        variables.putAll(Map.of("OS_PROJECT_ID", "other", "OS_TOKEN", "stale", "OS_USER_DOMAIN_NAME", "people"));
        block.set("password", "from-block").set("tenant_name", "mine");

        assertThat(open(true).account()).isEqualTo("OpenStack project p1");

        assertThat(login(
                        "/identity/password/user/password",
                        "/identity/password/user/domain/name",
                        "/scope/project/name",
                        "/scope/project/domain/id"))
                .containsExactly("from-block", "people", "mine", "default");
    }

    @Test
    void aCloudIsPutTogetherFromItsFiles() throws Exception {
        Path directory = Files.createDirectories(home.resolve(".config/openstack"));
        Files.writeString(
                directory.resolve("clouds-public.yaml"),
                "public-clouds: {vendor: {auth: {auth_url: '" + url + "/v3/', domain_name: theirs}}}");
        Files.writeString(directory.resolve("secure.yaml"), "clouds: {mine: {auth: {password: 0123}}}");
        Files.writeString(directory.resolve("clouds.yaml"), """
                clouds:
                  mine:
                    profile: vendor
                    auth: {username: bob, project_name: general, project_id: }
                    region_name: East
                    regions: [West, {name: East, values: {auth: {project_name: eastern}}}]
                """);
        variables.remove("OS_AUTH_URL");
        variables.put("OS_CLOUD", "mine");

        open(true);

        assertThat(login(
                        "/identity/password/user/name",
                        "/identity/password/user/password",
                        "/scope/project/name",
                        "/scope/project/domain/name"))
                .containsExactly("bob", "0123", "eastern", "theirs");
        block.set("cloud", "other");
        assertThatThrownBy(() -> open(true)).hasMessageEndingWith("has no cloud \"other\". It has mine.");
        Files.writeString(directory.resolve("clouds.yaml"), "clouds:\n  password: \"hunter2\n");
        assertThatThrownBy(() -> open(true))
                .hasMessageContaining("is not valid YAML, at line")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anOperatorsCredentialsGoOnlyToTheOperatorsServer() throws FailureException {
        open(false);
        for (Consumer<Attributes> change : List.<Consumer<Attributes>>of(
                one -> one.set("auth_url", url + "/other"),
                one -> one.set("auth_url", url).setEntries("endpoint_overrides", Map.of("compute", url)),
                one -> one.set("auth_url", url).set("insecure", true))) {
            Attributes other = block.copy();
            change.accept(other);
            assertThatThrownBy(() -> new OpenStackSession(other, surroundings(false), call))
                    .hasMessageContaining("the executor's own variables and files are not used");
        }
        block.set("cert", "client.pem");
        assertThatThrownBy(() -> open(false)).hasMessageContaining("may not read an executor's files");
        assertThat(logins).hasSize(1);
    }

    @Test
    void badSettingsAreNamed() {
        Map.of(
                        "OS_AUTH_URL",
                        "keystone:5000",
                        "OS_INSECURE",
                        "maybe",
                        "OS_INTERFACE",
                        "private",
                        "OS_CACERT",
                        "absent.pem",
                        "OS_TOKEN",
                        "two\nlines")
                .forEach((name, value) -> {
                    Map<String, String> bad = new HashMap<>(variables);
                    bad.put(name, value);
                    assertThatThrownBy(() -> new OpenStackSession(block, new Surroundings(bad, home, home, true), call))
                            .isInstanceOf(FailureException.class)
                            .hasMessageContaining(name);
                });
        assertThat(logins).isEmpty();
    }

    @Test
    void aTokenIsRenewedBeforeItExpiresAndWhenItIsRefused() throws FailureException {
        lifetime = Duration.ofMinutes(-1);
        Api nova = nova();
        lifetime = Duration.ofHours(1);
        nova.get(THINGS, call);
        answers.add(new Answer(401, ""));
        nova.get(THINGS, call);

        assertThat(requests).map(request -> request.split(" ", -1)[2]).containsExactly("token-2", "token-2", "token-3");
    }

    @Test
    void onlyWhatCanBeRepeatedIsRepeatedAfterAFault() throws FailureException {
        Api nova = nova();
        answers.addAll(List.of(
                new Answer(502, ""),
                new Answer(200, "{}"),
                new Answer(429, ""),
                new Answer(504, "<html><h1>Gateway Time-out</h1></html>")));

        nova.get(THINGS, call);

        assertThatThrownBy(() -> nova.create(THINGS, Map.of(), call))
                .hasMessage("Nova answered POST /v2.1/things with 504: Gateway Time-out.")
                .isInstanceOfSatisfying(
                        ProviderException.class,
                        failure -> assertThat(failure.status()).isEqualTo(StepStatus.INTERRUPTED));
        assertThat(requests).hasSize(4);
    }

    @Test
    void aNextPageIsAskedOfTheSameServer() throws FailureException {
        answers.add(
                new Answer(
                        200,
                        "{\"things\": [{}], \"things_links\": [{\"rel\": \"next\", \"href\": \"/elsewhere?limit=1&marker=a%2Bb\"}]}"));
        answers.add(new Answer(200, "{\"things\": [{}]}"));

        assertThat(nova().list(THINGS.where("name", "a&b c"), "things", JsonNode.class, call))
                .hasSize(2);

        assertThat(requests.getLast()).startsWith("GET /v2.1/things?name=a%26b%20c&marker=a%2Bb ");
        assertThatThrownBy(() -> Route.of("servers", "../flavors")).hasMessageContaining("no way to address");
    }

    @Test
    void aListCanGoOnPastAPageWithNoLink() throws FailureException {
        record Thing(String id) {}
        Stream.of("a", "b", "b")
                .forEach(id -> answers.add(new Answer(200, "{\"things\": [{\"id\": \"" + id + "\"}]}")));

        assertThat(nova().list(
                                THINGS,
                                "things",
                                Thing.class,
                                page -> Optional.of(page.getLast().id()),
                                call))
                .map(Thing::id)
                .containsExactly("a", "b", "b");

        assertThat(requests)
                .map(request -> request.replaceAll("GET /v2.1/| token.*", ""))
                .containsExactly("things", "things?marker=a", "things?marker=b");
    }

    @Test
    void tenRequestsAreUnderWayAtMost() throws FailureException {
        Api nova = nova();
        gate = new CompletableFuture<>();
        List<CompletableFuture<Reply>> all = IntStream.range(0, 15)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> nova.get(THINGS, Call.detached(Duration.ofMinutes(2))), Thread::startVirtualThread))
                .toList();

        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .during(Duration.ofMillis(200))
                .until(() -> requests.size() == Session.CALLS_AT_ONCE);

        gate.complete(null);
        assertThat(all).allMatch(reply -> reply.join().isSuccess());
    }

    @Test
    void aReplyThatComesAfterItsSessionWasClosedCanStillBeActedOn() throws Exception {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        CompletableFuture<Reply> followUp = new CompletableFuture<>();
        gate = closed;
        try (OpenStackSession session = new OpenStackSession(block, surroundings(true), call)) {
            Api nova = session.region(block.copy()).nova();
            Consumer<Reply> unclaimed = late ->
                    nova.inBackground(() -> followUp.complete(nova.get(THINGS, Call.detached(Duration.ofMinutes(2)))));
            Thread executor = Thread.startVirtualThread(() -> assertThatThrownBy(
                            () -> nova.create(THINGS, Map.of(), unclaimed, Call.detached(Duration.ofMinutes(2))))
                    .isInstanceOf(CancellationException.class));
            Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> requests.size() == 1);
            executor.interrupt();
            executor.join();
        }

        closed.complete(null);

        assertThat(followUp).succeedsWithin(Duration.ofMinutes(1)).matches(Reply::isSuccess);
    }

    @Test
    void aCertificateIsCheckedUnlessTheBlockSaysOtherwise() throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
        X500Name name = new X500Name("CN=lab");
        String certificate = pem(
                "CERTIFICATE",
                new JcaX509v3CertificateBuilder(
                                name,
                                BigInteger.ONE,
                                Date.from(Instant.EPOCH),
                                Date.from(Instant.now().plusSeconds(3600)),
                                name,
                                pair.getPublic())
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                        .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()))
                        .getEncoded());
        block.set("cert", certificate)
                .set("key", pem("PRIVATE KEY", pair.getPrivate().getEncoded()));
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(
                new HttpsConfigurator(
                        new Settings(block.copy().set("cacert_file", certificate), surroundings(true)).tls()) {
                    @Override
                    public void configure(HttpsParameters parameters) {
                        SSLParameters wanted = getSSLContext().getDefaultSSLParameters();
                        wanted.setNeedClientAuth(true);
                        parameters.setSSLParameters(wanted);
                    }
                });
        serve(server, "https");

        assertThatThrownBy(() -> open(true))
                .hasMessageContaining("is not trusted")
                .hasMessageContaining("OS_CACERT");
        variables.put(
                "OS_CACERT",
                Files.writeString(home.resolve("ca.pem"), certificate).toString());
        open(true);
        variables.put("OS_AUTH_URL", url.replace("127.0.0.1", "localhost"));
        assertThatThrownBy(() -> open(true)).hasMessageContaining("is not trusted");
        block.set("insecure", true);
        open(true);
        assertThat(logins).hasSize(2);
    }

    @Test
    void aProxyIsChosenByTheVariables() {
        variables.putAll(Map.of("https_proxy", "proxy.invalid:3128", "NO_PROXY", ".inner.invalid, 192.0.2.0/25"));
        Proxies proxies = new Proxies(surroundings(true));

        assertThat(Stream.of(
                                "https://a.invalid",
                                "https://a.inner.invalid",
                                "https://192.0.2.1",
                                "https://192.0.2.200",
                                "https://127.0.0.1",
                                "http://a.invalid")
                        .filter(target ->
                                proxies.select(URI.create(target)).getFirst().type() == Proxy.Type.HTTP))
                .containsExactly("https://a.invalid", "https://192.0.2.200");
    }

    private void serve(HttpServer server, String scheme) throws IOException {
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/v3/auth/tokens", exchange -> {
            logins.add(Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class)
                    .path("auth"));
            exchange.getResponseHeaders().add("X-Subject-Token", "token-" + logins.size());
            reply(exchange, new Answer(201, """
                    {"token": {"expires_at": "%s", "project": {"id": "p1"},
                      "catalog": [{"type": "compute", "endpoints": [{"interface": "public", "region": "East", "url": "%s"}]}]}}
                    """.formatted(Instant.now().plus(lifetime), url)));
        });
        server.createContext("/v2.1", exchange -> {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("X-Auth-Token"));
            gate.join();
            reply(exchange, requireNonNullElse(answers.poll(), new Answer(200, "{}")));
        });
        server.start();
        opened.add(() -> server.stop(0));
        url = scheme + "://127.0.0.1:" + server.getAddress().getPort();
        variables.put("OS_AUTH_URL", url);
    }

    private static void reply(HttpExchange exchange, Answer answer) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
        }
    }

    private static String pem(String kind, byte[] content) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END " + kind
                + "-----\n";
    }

    private Surroundings surroundings(boolean callers) {
        return new Surroundings(Map.copyOf(variables), home, home, callers);
    }

    private OpenStackSession open(boolean callers) throws FailureException {
        OpenStackSession session = new OpenStackSession(block, surroundings(callers), call);
        opened.add(session);
        return session;
    }

    private Api nova() throws FailureException {
        return open(true).region(block.copy()).nova();
    }

    private List<String> login(String... pointers) {
        return Stream.of(pointers)
                .map(pointer -> logins.getLast().at(pointer).asText())
                .toList();
    }
}
