package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The REST API, with nothing but curl. */
@SystemTest
final class CurlTest {
    private record Answer(int status, String body) {
        <T> T as(int expected, Class<T> type) {
            assertThat(status).as(body).isEqualTo(expected);
            return Json.read(body, type);
        }
    }

    private LocalInstance server;

    @BeforeEach
    void prepare(LocalInstance running) {
        server = running;
    }

    @Test
    void aRunIsStartedAndFollowed(Lab lab) throws IOException {
        Host host = lab.hosts(1).getFirst();
        String source = """
                variable "host" {}
                variable "key" { sensitive = true }

                resource "terraform_data" "hello" {
                  connection {
                    host        = var.host.address
                    port        = var.host.port
                    user        = var.host.user
                    private_key = var.key
                  }
                  provisioner "remote-exec" {
                    inline = ["echo from curl | tee -a '${var.host.directory}/ledger'"]
                  }
                }

                output "answer" { value = 6 * 7 }
                """;
        String key = Files.readString(Path.of(host.variables().keyPath()));
        String request = Json.text(Map.of(
                "action",
                "apply",
                "auto_approve",
                true,
                "files",
                Map.of("main.tf", source),
                "variables",
                Map.of("host", host.variables(), "key", key)));

        String run = submit("curl", request, "Idempotency-Key: first")
                .as(202, RunView.class)
                .id();

        String events = curl("/v1/runs/" + run + "/events", "--no-buffer").body();
        assertThat(events).contains("from curl");
        List<String> ids = eventIds(events);
        assertThat(ids)
                .isEqualTo(IntStream.rangeClosed(1, ids.size())
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(eventIds(curl("/v1/runs/" + run + "/events", "--header", "Last-Event-ID: 2")
                        .body()))
                .isEqualTo(ids.subList(2, ids.size()));

        RunView ended = curl("/v1/runs/" + run + "?wait=60s").as(200, RunView.class);
        assertThat(ended.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(ended.outputs().get("answer").value().intValue()).isEqualTo(42);
        assertThat(curl("/v1/runs/" + run + "/logs").body()).contains("from curl");

        assertThat(Json.read(submit("curl", request, "Idempotency-Key: first").body(), RunView.class)
                        .id())
                .isEqualTo(run);
        assertThat(server.api().runs("curl")).hasSize(1);
        assertThat(host.ledger()).containsExactly("from curl");
    }

    @Test
    void aBadConfigurationIsRefusedWithItsPlace() throws IOException {
        String request =
                Json.text(Map.of("action", "plan", "files", Map.of("main.tf", "\noutput \"a\" { value = var.b }\n")));

        ErrorResponse refusal =
                submit("curl-bad", request, "Idempotency-Key: bad").as(422, ErrorResponse.class);

        assertThat(refusal.error().diagnostics()).singleElement().satisfies(problem -> {
            assertThat(problem.file()).isEqualTo("main.tf");
            assertThat(problem.line()).isEqualTo(2);
        });
    }

    @Test
    void theEventsOfARunThatWaitsCanBeReadWithoutFollowing() throws IOException {
        String request = Json.text(
                Map.of("action", "apply", "files", Map.of("main.tf", "resource \"terraform_data\" \"a\" {}")));
        String run = "/v1/runs/"
                + curl("/v1/stacks/curl-waiting/runs", "--header", "Content-Type:", "--data-binary", request)
                        .as(202, RunView.class)
                        .id();
        assertThat(curl(run + "?wait=4m").as(200, RunView.class).status()).isEqualTo(RunStatus.AWAITING_APPROVAL);

        assertThat(curl(run + "/events?follow=false").body()).contains("awaiting_approval");
        assertThat(curl(run + "/logs?step=absent")
                        .as(404, ErrorResponse.class)
                        .error()
                        .message())
                .contains("no step");
    }

    @Test
    void onlyHealthAnswersWithoutTheToken() throws IOException {
        assertThat(send("wrong", "/v1/health").status()).isEqualTo(200);
        assertThat(send("wrong", "/v1/stacks").status()).isEqualTo(401);
        // The local server has the services' own routes on the same port, and the admin token is not theirs.
        assertThat(curl("/internal/v1/runs").status()).isEqualTo(401);
    }

    private static List<String> eventIds(String stream) {
        return stream.lines()
                .filter(line -> line.startsWith("id:"))
                .map(line -> line.substring("id:".length()).strip())
                .toList();
    }

    private Answer submit(String stack, String request, String header) throws IOException {
        return curl(
                "/v1/stacks/" + stack + "/runs",
                "--header",
                header,
                "--header",
                "Content-Type: application/json",
                "--data-binary",
                request);
    }

    private Answer curl(String path, String... options) throws IOException {
        return send(server.token(), path, options);
    }

    private Answer send(String token, String path, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of("curl", "--disable", "--silent", "--show-error"));
        command.addAll(List.of("--write-out", "%{stderr}%{http_code}", "--header", "Authorization: Bearer " + token));
        command.addAll(List.of(options));
        command.add(server.address() + path);
        Outcome outcome = Program.run(command.toArray(String[]::new)).succeeded();
        return new Answer(Integer.parseInt(outcome.err()), outcome.out());
    }
}
