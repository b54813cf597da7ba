package dev.slipway.systemtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.executor.terraform.lab.ConsulAgent;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When a task runs, and with what. */
@SystemTest
final class TriggersTest {
    @Test
    void aBurstMakesOneRunAndAStreamOneInEveryLongestWait(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED
                        + Sync.task("burst", "ledger", "buffer_period { min = \"4s\", max = \"3m\" }")
                        + Sync.task("stream", "ledger", "buffer_period { min = \"2s\", max = \"2s\" }"));
        sync.start();
        sync.awaitSuccess("burst", 1);
        sync.awaitSuccess("stream", 1);

        IntStream.range(0, 100).forEach(number -> sync.register("burst", "b" + number));
        List<String> sent = new ArrayList<>();
        Patience.await("two runs during a stream that never pauses").until(() -> {
            sent.add("s" + sent.size());
            sync.register("stream", sent.getLast());
            return sync.events("stream").size() >= 3;
        });

        sync.awaitSuccess("burst", 2);
        assertThat(sync.read("burst", "ledger").lines().map(line -> line.split(",", -1).length))
                .containsExactly(1, 100);
        sync.awaitText("stream", "ledger", "[" + sent.stream().sorted().collect(Collectors.joining(",")) + "]");
    }

    @Test
    void changesDuringARunAndAcrossARestartOfConsulAreApplied(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED + Sync.task("steady", "ledger"));
        sync.register("steady", "a");
        Files.createFile(sync.file("steady", "hold"));
        sync.start();

        sync.awaitText("steady", "ledger", "[a]");
        sync.register("steady", "b");
        sync.register("steady", "c");
        Files.delete(sync.file("steady", "hold"));
        sync.awaitSuccess("steady", 2);

        // The same again moves Consul's index, and nothing that the module gets.
        sync.register("steady", "c");
        sync.register("unrelated", "x");
        sync.consul().stop();
        Patience.await("the planner has missed Consul")
                .until(() ->
                        Files.readString(server.logs().getFirst()).contains("Cannot watch /v1/health/service/steady"));
        sync.consul().start();
        sync.register("steady", "d");

        sync.awaitSuccess("steady", 3);
        assertThat(sync.read("steady", "ledger")).isEqualTo("[a]\n[a,b,c]\n[a,b,c,d]\n");
    }

    @Test
    void aTokenThatSeesNothingDestroysNothing(Lab lab, LocalInstance server) throws Exception {
        ConsulAgent consul = lab.closeLater(ConsulAgent.withAcls(lab.directory()));
        Sync sync = lab.closeLater(new Sync(server, consul, ConsulAgent.MANAGEMENT_TOKEN, lab.directory()))
                .configure(Sync.UNBUFFERED + Sync.task("guarded", "ledger"));
        sync.register("guarded", "a");
        sync.with("CONSUL_HTTP_TOKEN", ConsulAgent.MANAGEMENT_TOKEN)
                .run("-once")
                .succeeded();

        assertThat(sync.with("CONSUL_HTTP_TOKEN", "").run("-once").exited(11).printed())
                .contains("hides its catalog");
        assertThat(sync.with("CONSUL_HTTP_TOKEN", "wrong")
                        .run("-once")
                        .exited(11)
                        .printed())
                .contains("denies the token");

        assertThat(sync.read("guarded", "ledger")).isEqualTo("[a]\n");

        sync.configure(Sync.UNBUFFERED + """
                task {
                  name   = "refused"
                  module = "./inputs"
                  condition "webhook" { secret = "s3cret" }
                  module_input "services" { names = ["guarded"] }
                }
                """).start();
        Patience.await("the task is stored")
                .until(() -> sync.open("/v1/status/tasks").has("refused"));
        for (int delivery = 1; delivery <= 2; delivery++) {
            server.api().sendBare("POST", "/v1/hooks/refused", "{}", "X-Gitlab-Token", "s3cret");
            assertThat(sync.awaitEvent("refused", delivery).error().message()).contains("denies the token");
        }
    }

    @Test
    void keysNamesAndTheClockTriggerToo(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED + """
        task {
          name   = "keys"
          module = "./inputs"
          condition "consul-kv" { path = "app/", recurse = true }
          module_input "services" { regexp = "^shop" }
        }
        task {
          name   = "names"
          module = "./inputs"
          condition "catalog-services" { regexp = "^shop" }
        }
        task {
          name   = "clock"
          module = "./inputs"
          condition "schedule" { cron = "*/2 * * * * * *" }
        }
        """);
        sync.start();
        sync.awaitSuccess("keys", 1);
        sync.awaitSuccess("names", 1);
        String awkward = "say \"${upper(1)}\" %{ if }\n\\";

        sync.register("shop-eu", "eu-1");
        sync.consul().setKey("app/motd", awkward);

        sync.awaitSuccess("keys", 2);
        JsonNode inputs = Json.read(sync.read("keys", "inputs.json"), JsonNode.class);
        assertThat(inputs.path("keys").path("app/motd").asText()).isEqualTo(awkward);
        assertThat(inputs.path("services")).hasToString("[\"eu-1\"]");
        sync.awaitText("names", "inputs.json", "\"catalog\":{\"shop-eu\":[]}");

        sync.awaitText("clock", "inputs.json", "services");
        Files.delete(sync.file("clock", "inputs.json"));
        sync.awaitText("clock", "inputs.json", "services");
    }

    @Test
    @Tag("slow")
    void moreServicesThanConsulTakesConnectionsAreAllWatched(Lab lab, LocalInstance server) throws Exception {
        List<String> names =
                IntStream.range(0, 250).mapToObj(number -> "many-" + number).toList();
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED + Sync.task("many", "ledger").replace("[\"many\"]", Json.text(names)));
        sync.start();
        sync.awaitSuccess("many", 1);

        sync.register(names.getLast(), "last");

        sync.awaitText("many", "ledger", "[last]");
    }

    @Test
    void aSignedDeliveryRunsOnce(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED + """
        task {
          name   = "pushed"
          module = "./inputs"
          condition "webhook" { secret = "s3cret" }
        }
        """);
        sync.start();
        Patience.await("the task is stored")
                .until(() -> sync.open("/v1/status/tasks").has("pushed"));
        String body = "{\"ref\": \"${main}\"}";
        String signature =
                "sha256=" + HexFormat.of().formatHex(Digests.hmac("s3cret".getBytes(UTF_8), body.getBytes(UTF_8)));
        String[] gitHub = {
            "X-Hub-Signature-256",
            signature,
            "X-GitHub-Delivery",
            "d-1",
            "Content-Type",
            "application/x-www-form-urlencoded"
        };

        assertThat(server.api()
                        .sendBare("POST", "/v1/hooks/pushed", body + " ", gitHub)
                        .statusCode())
                .isEqualTo(401);
        assertThat(server.api()
                        .sendBare("POST", "/v1/hooks/pushed", body, gitHub)
                        .statusCode())
                .isEqualTo(202);
        sync.awaitSuccess("pushed", 1);
        assertThat(sync.read("pushed", "inputs.json")).contains("\"payload\":{\"ref\":\"${main}\"}");
        assertThat(server.api()
                        .sendBare("POST", "/v1/hooks/pushed", body, gitHub)
                        .body())
                .contains("\"accepted\":false");
        assertThat(server.api()
                        .sendBare("POST", "/v1/hooks/pushed", "[2]", "X-Gitlab-Token", "s3cret")
                        .statusCode())
                .isEqualTo(202);

        sync.awaitSuccess("pushed", 2);
        assertThat(sync.read("pushed", "inputs.json")).contains("\"payload\":[2]");
        assertThat(server.api().text("/v1/tasks")).doesNotContain("s3cret");
    }
}
