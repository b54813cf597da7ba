package dev.slipway.cli;

import static dev.slipway.cli.testing.ScriptedServer.cutAfter;
import static dev.slipway.cli.testing.ScriptedServer.error;
import static dev.slipway.cli.testing.ScriptedServer.json;
import static dev.slipway.cli.testing.ScriptedServer.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.local.Loopback;
import dev.slipway.cli.testing.Certificates;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.Tasks;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Handover;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code start} as a daemon, with a server that runs already. */
class DaemonTest extends ScriptedStart {
    private static final String HANDOVER = "PUT /v1/task-setup";
    private static final String ENDED = "GET /v1/task-runs";
    private static final String PATCH = "PATCH /v1/tasks/a";
    private static final String REGISTER = "PUT /v1/agent/service/register";
    private static final String DEREGISTER = "PUT /v1/agent/service/deregister/cts-1";

    private final ScriptedServer.Answer silence = exchange -> server.await("never");

    @BeforeEach
    void script() {
        server.on(
                HANDOVER, json(new Handover.Accepted(List.of(Tasks.begun("a"), Tasks.begun("b")), List.of("old"), 7)));
        server.on(ENDED, silence);
        server.on(PATCH, text(200, "{}"));
        consul.on(REGISTER, text(200, ""));
        consul.on(DEREGISTER, text(200, ""));
    }

    @Test
    void eventsAreLoggedOnceEachAndAFailureEndsNothing() throws InterruptedException {
        server.on(
                ENDED,
                page("8", Tasks.failed("a", "failed", "No.")),
                cutAfter("{"),
                page("8"),
                page("9", Tasks.applied("b")),
                page("10", Tasks.failed("b", "terraform_missing", "Gone.")),
                page("11", Tasks.applied("c")),
                silence);
        CompletableFuture<Integer> status = begin(START);
        awaitLogged("task_name=c");
        shell.signal("INT");
        assertThat(status.join()).isZero();
        assertThat(Json.read(server.seen(HANDOVER).getFirst().body(), Handover.class)
                        .tasks())
                .extracting(task -> task.placement().bundle())
                .containsExactly("b1", "b1");
        assertThat(server.seen(ENDED))
                .extracting(seen -> seen.query().replace("&wait=30s", ""))
                .startsWith("cursor=7", "cursor=8", "cursor=8", "cursor=8", "cursor=9", "cursor=10");
        assertThat(shell.err())
                .containsSubsequence(
                        "no longer has",
                        "task_name=old",
                        "task failed: task_name=a",
                        "task completed: task_name=b",
                        "all tasks were tried once",
                        "Gone.",
                        "The tasks go on in the server at " + server.address(),
                        "task disable")
                .containsOnlyOnce("task failed: task_name=a")
                .doesNotContain("slipway stop");
    }

    @Test
    void noTerraformAtTheStartEndsIt() {
        server.on(ENDED, page("8", Tasks.failed("a", "terraform_missing", "Install it.")), silence);
        assertThat(run(START)).isEqualTo(16);
        assertThat(shell.err()).contains("Install it.");
    }

    @Test
    void aRefusedConfigurationIsAMistakeInIt() {
        server.on(HANDOVER, error(422, "Local work is off."));
        assertThat(run(START)).isEqualTo(15);
        assertThat(shell.err()).contains("Error: Local work is off.").doesNotContain("The tasks go on");
    }

    @Test
    void itIsInConsulFromWhenThatAnswersUntilItEnds() throws InterruptedException {
        consul.on(REGISTER, text(500, "No leader"), text(200, ""));
        CompletableFuture<Integer> status = begin(START);
        awaitLogged("slipway: registered in Consul");
        assertThat(consul.seen(DEREGISTER)).isEmpty();
        shell.signal("TERM");
        assertThat(status.join()).isZero();
        assertThat(consul.seen(DEREGISTER)).hasSize(1);
        assertThat(registered()).isEqualTo(Json.read("""
                {"ID": "cts-1", "Name": "consul-terraform-sync", "Tags": ["cts"], "Address": "127.0.0.1", "Port": %s,
                 "Checks": [{"CheckID": "cts-1-health", "Name": "CTS Health Status", "HTTP": "%s/v1/health", "Method": "GET",
                   "Interval": "10s", "Timeout": "2s", "TLSSkipVerify": true, "Status": "critical",
                   "DeregisterCriticalServiceAfter": "30m"}]}
                """.formatted(serverPort(), server.address()), JsonNode.class));
    }

    @Test
    void aRefusedRegistrationIsAWarning() throws InterruptedException {
        consul.on(REGISTER, text(403, "Permission denied"));
        CompletableFuture<Integer> status = begin(START);
        awaitLogged("[WARN]  slipway: going on without registering in Consul");
        server.await(ENDED);
        shell.signal("TERM");
        assertThat(status.join()).isZero();
        assertThat(consul.seen(REGISTER)).hasSize(1);
        assertThat(consul.seen(DEREGISTER)).isEmpty();
    }

    @Test
    void theConfigurationsPortLeadsToALocalServerOnAnother() throws Exception {
        int port = Loopback.freePort();
        configure("port = " + port);
        try (var unused = runningHome()) {
            CompletableFuture<Integer> status = begin(START);
            server.await(ENDED);
            consul.await(REGISTER);
            assertThat(run("task disable -port " + port + " a")).isZero();
            assertThat(server.seen(PATCH).getFirst().header("Authorization")).isEqualTo("Bearer home-token");
            assertThat(registered().at("/Checks/0/HTTP").asText()).isEqualTo("http://localhost:" + port + "/v1/health");
            shell.signal("INT");
            assertThat(status.join()).isZero();
            assertThat(shell.err()).contains("`slipway stop` ends the server");
            assertThat(LocalServer.of(shell.shell().environment()).tokenFor(URI.create("http://127.0.0.1:" + port)))
                    .isEmpty();
        }
    }

    @Test
    void tlsEndsAtTheDaemonWhichChecksItsClients() throws Exception {
        for (String name : List.of("daemon", "client", "stranger")) {
            Certificates.write(directory, name);
        }
        int port = Loopback.freePort();
        configure("port = " + port + "\n" + tls("verify_incoming = true\nca_cert = \"client.pem\""));
        server.on("GET /v1/tasks/a/events", json(new Page<>(List.of(), null)));
        CompletableFuture<Integer> status = begin(START);
        server.await(ENDED);
        shell.with("CTS_ADDRESS", "https://127.0.0.1:" + port).with("SLIPWAY_RECONNECT_SECONDS", "0");
        String known = " -client-cert client.pem -client-key client.key a";

        assertThat(run("task disable -ca-cert daemon.pem a")).isEqualTo(11);
        assertThat(run("task disable -ca-cert daemon.pem -client-cert stranger.pem -client-key stranger.key a"))
                .isEqualTo(11);
        assertThat(run("task disable -ca-cert stranger.pem" + known)).isEqualTo(11);
        assertThat(server.seen(PATCH)).isEmpty();

        assertThat(run("task disable -ca-cert daemon.pem" + known)).isZero();
        assertThat(run("task events -ca-cert daemon.pem" + known)).isZero();
        assertThat(run("task disable -ssl-verify=false" + known)).isZero();
        assertThat(run("task events -ssl-verify=false -http-addr https://localhost:" + port + known))
                .isZero();
        shell.signal("INT");
        assertThat(status.join()).isZero();
    }

    @Test
    void whatARunningServerCannotGiveIsAnError() throws Exception {
        Certificates.write(directory, "daemon");
        try (var unused = runningHome()) {
            assertThat(run(START + " -anonymous-role viewer")).isEqualTo(11);
            assertThat(shell.err()).contains("-anonymous-role cannot take effect", "slipway stop");

            configure("port = " + serverPort() + "\n" + tls(""));
            assertThat(run(START)).isEqualTo(11);
            assertThat(shell.err()).contains("listens without TLS");

            configure("port = " + URI.create(consul.address()).getPort());
            assertThat(run(START)).isEqualTo(11);
            assertThat(shell.err()).contains("cannot listen on port");
        }
        assertThat(server.seen(HANDOVER)).isEmpty();
    }

    private int serverPort() {
        return URI.create(server.address()).getPort();
    }

    private JsonNode registered() {
        return Json.read(consul.seen(REGISTER).getLast().body(), JsonNode.class);
    }

    private static String tls(String more) {
        return "tls {\n cert = \"daemon.pem\"\n key = \"daemon.key\"\n" + more + "\n}\n";
    }

    private static ScriptedServer.Answer page(String next, Firing... firings) {
        return json(new Page<>(List.of(firings), next));
    }
}
