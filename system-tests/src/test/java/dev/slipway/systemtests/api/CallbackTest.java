package dev.slipway.systemtests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.IntUnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Callbacks from the local server, which the harness lets call 127.0.0.1 and no other host. */
@SystemTest
final class CallbackTest {
    private static final byte[] KEY = "twenty-four bytes of key".getBytes(UTF_8);
    private static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY);
    private static final String FILE = """
            output "address" { value = "é" }
            output "password" {
              value     = "not-for-the-receiver"
              sensitive = true
            }
            """;

    private record Call(String target, Headers headers, String body) {}

    private final List<Call> calls = new CopyOnWriteArrayList<>();

    @Test
    void itIsSignedSentAfterTheEndAndRepeatedUntilItIsTaken(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String url = receiver(lab, number -> number == 1 ? 307 : 204) + "/hook?token=t";
        String id = lab.stack(server)
                .write("main.tf", FILE)
                .cli()
                .with("SLIPWAY_CALLBACK_SECRET", SECRET)
                .run("apply", "-detach", "-callback", url)
                .succeeded()
                .out()
                .strip();
        String run = "/v1/runs/" + id;
        assertThat(client.await(run).at("/status")).isEqualTo("awaiting_approval");
        assertThat(client.get(run + "/callback").at("/status")).isEqualTo("pending");

        client.post(run + "/approve", "").is(200);

        assertThat(settled(client, run).at("/status")).isEqualTo("delivered");
        assertThat(calls).hasSize(2);
        for (Call call : calls) {
            assertThat(call.target()).isEqualTo("/hook?token=t");
            assertThat(call.body()).doesNotContain("not-for-the-receiver");
            JsonNode body = Json.read(call.body(), JsonNode.class);
            assertThat(body.path("type").asText()).isEqualTo("run.ended");
            assertThat(body.path("data")).isEqualTo(client.get(run).json());
            assertThat(call.headers().getFirst("webhook-id")).isEqualTo(id);
            String signed = id + "." + call.headers().getFirst("webhook-timestamp") + "." + call.body();
            assertThat(call.headers().getFirst("webhook-signature"))
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(hmac(KEY, signed)));
            assertThat(call.headers().getFirst("X-Hub-Signature-256"))
                    .isEqualTo("sha256=" + HexFormat.of().formatHex(hmac(SECRET.getBytes(UTF_8), call.body())));
        }
    }

    @Test
    void aCancelledRunIsReportedAndAGoneReceiverIsNotAskedAgain(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String run = "/v1/runs/"
                + submit(client, lab.stack(server), "apply", receiver(lab, number -> 410))
                        .is(202)
                        .at("/id");

        client.post(run + "/cancel", "").is(200);

        Client.Answer callback = settled(client, run);
        assertThat(callback.at("/status")).isEqualTo("failed");
        assertThat(callback.at("/error")).contains("410");
        assertThat(calls)
                .singleElement()
                .satisfies(call -> assertThat(call.body()).contains("\"status\":\"cancelled\""));
    }

    @Test
    void aHostThatIsNotAllowedStartsNothing(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        Stack stack = lab.stack(server);

        Client.Answer refusal =
                submit(client, stack, "plan", receiver(lab, number -> 204).replace("127.0.0.1", "localhost"));

        assertThat(refusal.is(422).text()).contains("callback_not_allowed", "slipway.callbacks.hosts");
        client.get("/v1/stacks/" + stack.name()).is(404);
        assertThat(calls).isEmpty();
    }

    @Test
    @Tag("slow")
    void anAttemptThatDiesWithTheServerIsMadeAgain(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        CompletableFuture<Integer> killed = new CompletableFuture<>();
        String url = receiver(lab, number -> killed.join());
        lab.closeLater(() -> killed.complete(204));
        String run = "/v1/runs/"
                + submit(client, lab.stack(server), "plan", url).is(202).at("/id");
        Patience.await("the first attempt").until(() -> !calls.isEmpty());

        Processes.kill(server.process());
        int before = calls.size();
        killed.complete(204);
        server.cli().run("runs").succeeded();

        assertThat(settled(client, run).at("/status")).isEqualTo("delivered");
        assertThat(calls)
                .hasSizeGreaterThan(before)
                .extracting(Call::body)
                .containsOnly(calls.getFirst().body());
    }

    private static Client.Answer submit(Client client, Stack stack, String action, String url) throws Exception {
        return client.post(
                "/v1/stacks/" + stack.name() + "/runs",
                Map.of(
                        "action",
                        action,
                        "files",
                        Map.of("main.tf", FILE),
                        "callback",
                        Map.of("url", url, "secret", SECRET)));
    }

    private static Client.Answer settled(Client client, String run) {
        return Patience.await("the callback is settled")
                .until(
                        () -> client.get(run + "/callback"),
                        answer ->
                                answer.status() == 200 && !answer.at("/status").equals("pending"));
    }

    /** Answers each call, counted from 1, with a status and a redirect to itself. */
    private String receiver(Lab lab, IntUnaryOperator status) throws IOException {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        receiver.createContext("/", exchange -> {
            calls.add(new Call(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.sendResponseHeaders(status.applyAsInt(calls.size()), -1);
            exchange.close();
        });
        receiver.start();
        lab.closeLater(() -> receiver.stop(0));
        return "http://127.0.0.1:" + receiver.getAddress().getPort();
    }

    private static byte[] hmac(byte[] key, String text) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(text.getBytes(UTF_8));
    }
}
