package dev.slipway.systemtests.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.access.IssuedToken;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.Page;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a token may do, for how long, and what is remembered of it. */
@SystemTest
final class TokensTest {
    private static final String ONE_OBJECT = "resource \"terraform_data\" \"a\" {}\n";

    @Test
    void aTokenIsCreatedUsedListedAndRevokedByCommands(LocalInstance server) throws Exception {
        Outcome created = server.cli()
                .run("token", "create", "-role", "viewer", "-name", "reader", "-stack", "a-*,b")
                .succeeded();
        assertThat(created.printed()).matches("slw_\\w+\n");
        String token = created.out().strip();
        Cli reader = server.cli().with(Map.of("SLIPWAY_ADDR", server.address().toString(), "SLIPWAY_TOKEN", token));

        assertThat(reader.run("token", "list").exited(1).err()).contains("needs the role admin");
        assertThat(server.cli().run("token", "list").succeeded().out())
                .containsPattern("reader +viewer +a-\\*,b +\\* +active");
        server.cli().run("token", "revoke", "reader").succeeded();

        assertThat(reader.run("runs").exited(1).err()).contains("has been revoked");
        assertThat(server.cli().run("audit", "-limit", "3").succeeded().out())
                .containsPattern("admin +token.revoke +200 .*reader");
        Client.admin(server).expect(200, "DELETE", "/v1/tokens/" + token, "");
        Map<String, String> tables = server.storage().tables();
        assertThat(tables.get("credentials") + tables.get("audit"))
                .contains("reader")
                .doesNotContain(token.substring(token.lastIndexOf('_') + 1));
        assertThat(Client.admin(server).get("/v1/tokens").toString()).doesNotContain("reader");
        assertThat(Client.admin(server)
                        .get("/v1/tokens?all=true&limit=1")
                        .at("/items/0/status")
                        .asText())
                .isEqualTo("revoked");
    }

    @Test
    void aTokenExpires(LocalInstance server) throws Exception {
        Client client = Client.of(server, "'role': 'viewer', 'expires_in': '1s'");

        Patience.await("the token has expired")
                .untilAsserted(() ->
                        assertThat(client.refused(401, "GET", "/v1/stacks", "")).contains("expired at"));
    }

    @Test
    void aBadRequestMakesNoToken(LocalInstance server) throws Exception {
        Client admin = Client.admin(server);
        JsonNode before = admin.get("/v1/tokens?all=true");
        for (String fields : List.of(
                "",
                "'role': 'root'",
                "'role': 'viewer', 'stacks': []",
                "'role': 'viewer', 'stacks': ['']",
                "'role': 'viewer', 'stacks': [null]",
                "'role': 'viewer', 'stacks': ['a%']",
                "'role': 'viewer', 'pools': ['*']",
                "'role': 'viewer', 'name': 'Admin'",
                "'role': 'viewer', 'expires_in': '0d'",
                "'role': 'viewer', 'expires_in': '999999999d'",
                "'role': 'viewer', 'requests_per_second': 0",
                "'role': 'viewer', 'stack': 'a'")) {
            admin.expect(400, "POST", "/v1/tokens", "{" + fields.replace('\'', '"') + "}");
        }
        admin.expect(400, "POST", "/v1/tokens/exchange", "");
        Client.of(server, "'role': 'admin', 'pools': ['edge']")
                .expect(403, "POST", "/v1/tokens", "{\"role\": \"admin\"}");

        assertThat(admin.get("/v1/tokens?all=true").at("/items/1/id")).isEqualTo(before.at("/items/0/id"));
    }

    @Test
    void listsHaveFullPagesOfTheTokensStacksAndAViewerGetsNoSecret(LocalInstance server) throws Exception {
        String source =
                "output \"key\" {\n value = \"hush-hush\"\n sensitive = true\n}\noutput \"plain\" { value = \"open\" }";
        for (String stack : List.of("team_a-1", "teamXa-1", "team_a-2", "team_b-1")) {
            Client.admin(server).run(stack, Client.apply(source, true));
        }
        Client viewer = Client.of(server, "'role': 'viewer', 'stacks': ['team_a-*']");

        JsonNode first = viewer.get("/v1/runs?limit=1");
        JsonNode second =
                viewer.get("/v1/runs?limit=1&cursor=" + first.path("next").asText());
        assertThat(first.at("/items/0/stack").asText()).isEqualTo("team_a-2");
        assertThat(second.at("/items/0/stack").asText()).isEqualTo("team_a-1");
        assertThat(second.path("next").isNull()).isTrue();
        assertThat(viewer.get("/v1/stacks")
                        .path("items")
                        .valueStream()
                        .map(stack -> stack.path("name").asText()))
                .containsExactly("team_a-1", "team_a-2");

        String run = "/v1/runs/" + first.at("/items/0/id").asText();
        for (String path : List.of("/v1/stacks/team_a-2/outputs", run, run + "/plan", run + "/events")) {
            assertThat(viewer.send("GET", path, "").body()).contains("open").doesNotContain("hush-hush");
        }
        assertThat(Client.of(server, "'role': 'operator'")
                        .get("/v1/stacks/team_a-2/outputs")
                        .toString())
                .contains("hush-hush");
    }

    @Test
    void aTokenChangesOnlyWhatIsInItsPools(LocalInstance server) throws Exception {
        Client edge = Client.of(server, "'role': 'operator', 'pools': ['edge']");
        Client usual = Client.of(server, "'role': 'operator', 'pools': ['default']");
        assertThat(edge.refused(403, "POST", "/v1/stacks/pooled/runs", Client.apply(ONE_OBJECT, true)))
                .contains("\"default\"", "edge");
        edge.expect(403, "PUT", "/v1/stacks/pooled/state", "{}");

        String run = "/v1/runs/"
                + usual.run("pooled", Client.apply(ONE_OBJECT, false)).id();
        edge.get(run);
        edge.expect(403, "POST", run + "/approve", "");
        usual.expect(200, "POST", run + "/approve", "");
        assertThat(usual.get(run + "?wait=4m").path("status").asText()).isEqualTo("succeeded");
        edge.expect(403, "POST", "/v1/stacks/pooled/state/remove", "{\"addresses\": [\"terraform_data.a\"]}");
    }

    @Test
    void onlyTheAdminTokenWorksInItsCallersDirectory(Lab lab, LocalInstance server) throws Exception {
        Path directory = lab.directory();
        String source = """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "echo $WORD >> marks; exit 1" }
                }
                """;
        Caller caller = new Caller(directory.toString(), directory.toString(), Map.of("WORD", "owner"));
        String request = Json.text(
                Map.of("action", "apply", "auto_approve", true, "files", Map.of("main.tf", source), "caller", caller));
        Client guest = Client.of(server, "'role': 'admin'");

        assertThat(guest.expect(422, "POST", "/v1/stacks/owned/runs", request)
                        .at("/error/code")
                        .asText())
                .isEqualTo("local_work_off");
        String resume = "/v1/runs/" + Client.admin(server).run("owned", request).id() + "/resume";
        guest.expect(422, "POST", resume, "");
        guest.expect(422, "POST", "/v1/stacks/owned/runs", "{\"action\": \"apply\", \"auto_approve\": true}");
        assertThat(directory.resolve("marks")).hasContent("owner");

        Client browser = SessionsTest.signIn(server, "token", server.token());
        browser.expect(422, "POST", resume, Client.apply(source, true));
        server.api().awaitRun(browser.expect(202, "POST", resume, "").path("id").asText());
        assertThat(directory.resolve("marks")).hasContent("owner\nowner");

        String place = Json.text(Map.of(
                "action",
                "apply",
                "auto_approve",
                true,
                "caller",
                caller,
                "files",
                Map.of("main.tf", "output \"o\" { value = path.cwd }")));
        assertThat(guest.run("visited", place).outputs().get("o").value().asText())
                .isEqualTo(directory.toString());
    }

    @Test
    void theAuditLogSaysWhoDidWhat(LocalInstance server) throws Exception {
        Client alice = Client.of(server, "'role': 'operator', 'name': 'alice'");
        Client bob = Client.of(server, "'role': 'admin', 'name': 'bob', 'stacks': ['audited']");
        String first = alice.run("audited", Client.apply(ONE_OBJECT, false)).id();
        Client.of(server, "'role': 'viewer', 'name': 'carol'")
                .expect(403, "POST", "/v1/runs/" + first + "/approve", "");
        bob.expect(200, "POST", "/v1/runs/" + first + "/approve", "");
        server.api().awaitRun(first);
        alice.expect(200, "POST", "/v1/stacks/audited/state/taint", "{\"address\": \"terraform_data.a\"}");
        String second = bob.run("audited", Client.apply(ONE_OBJECT, false)).id();
        alice.expect(200, "POST", "/v1/runs/" + second + "/cancel", "");

        Page<AuditEntry> newer = audit(bob, "?limit=4");
        List<AuditEntry> entries = new ArrayList<>(newer.items());
        entries.addAll(audit(bob, "?cursor=" + newer.next()).items());
        assertThat(entries.reversed())
                .extracting(AuditEntry::actor, AuditEntry::action, AuditEntry::run, AuditEntry::status)
                .containsExactly(
                        tuple("alice", "run.start", first, 202),
                        tuple("carol", "run.approve", first, 403),
                        tuple("bob", "run.approve", first, 200),
                        tuple("alice", "state.taint", null, 200),
                        tuple("bob", "run.start", second, 202),
                        tuple("alice", "run.cancel", second, 200));
        assertThat(entries.get(2).subject()).contains("terraform_data.a");
        assertThat(audit(bob, "?actor=alice&run=" + first).items())
                .extracting(AuditEntry::action)
                .containsExactly("run.start");
    }

    @Test
    void aStreamBreaksOffWithItsToken(Lab lab, LocalInstance server) throws Exception {
        String run = "/v1/runs/"
                + Client.admin(server)
                        .run("streamed", Client.apply(ONE_OBJECT, false))
                        .id();
        IssuedToken token = Client.token(server, "'role': 'viewer'");
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        lab.closeLater(http::shutdownNow);
        HttpRequest events = HttpRequest.newBuilder(server.address().resolve(run + "/events"))
                .header("Authorization", "Bearer " + token.token())
                .timeout(Patience.LIMIT)
                .build();
        List<Stream<String>> streams = new ArrayList<>();
        while (streams.size() < 20) {
            streams.add(http.send(events, HttpResponse.BodyHandlers.ofLines()).body());
        }

        Client.admin(server).expect(200, "DELETE", "/v1/tokens/" + token.id(), "");
        Client.admin(server).expect(200, "POST", run + "/cancel", "");

        for (Stream<String> lines : streams) {
            assertThatThrownBy(() -> lines.forEach(line -> assertThat(line).doesNotContain("\"status\":\"cancelled\"")))
                    .isInstanceOf(UncheckedIOException.class);
        }
    }

    @Test
    void tooManyRequestsAreRefusedAndTheCliWaits(LocalInstance server) throws Exception {
        String token = Client.token(server, "'role': 'viewer', 'requests_per_second': 1")
                .token();

        HttpResponse<String> refusal = Patience.await("a refusal")
                .until(
                        () -> server.api().sendBare("GET", "/v1/session", "", "Authorization", "Bearer " + token),
                        answer -> answer.statusCode() != 200);

        assertThat(refusal.statusCode()).isEqualTo(429);
        assertThat(refusal.headers().firstValue("Retry-After")).hasValue("1");
        assertThat(refusal.body()).contains("rate_limited", "1 a second");
        String run = Client.admin(server)
                .run("hurried", Client.apply(ONE_OBJECT, true))
                .id();
        Cli slow = server.cli().with(Map.of("SLIPWAY_ADDR", server.address().toString(), "SLIPWAY_TOKEN", token));
        assertThat(slow.run("show", run).succeeded().out()).contains("succeeded");
    }

    private static Page<AuditEntry> audit(Client client, String query) throws Exception {
        return Json.MAPPER.treeToValue(client.get("/v1/audit" + query), new TypeReference<Page<AuditEntry>>() {});
    }
}
