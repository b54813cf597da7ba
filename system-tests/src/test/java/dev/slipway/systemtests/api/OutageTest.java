package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The API while its database is away. */
@SystemTest
final class OutageTest {
    @Test
    void withoutPostgresTheAnswerIs503UntilItIsBack(Lab lab, LocalInstance server) throws Exception {
        String name = lab.stack(server).name();
        Client client = new Client(server).operatorOf(name);
        Client unseen = new Client(server).operatorOf(name);
        String stack = "/v1/stacks/" + name;
        String run = client.start(name, "plan", "output \"o\" { value = 1 }");
        client.await(run);
        Map<String, Object> request =
                Map.of("action", "plan", "files", Map.of("main.tf", "output \"o\" { value = 2 }"));
        ProcessHandle process = server.process();

        // The server starts a dead PostgreSQL again at once, which fails for as long as its settings are away.
        Path settings = server.home().resolve("postgresql/data/postgresql.conf");
        Path aside = Files.move(settings, settings.resolveSibling("aside.conf"));
        try {
            ProcessHandle postgres = server.postgres();
            List<ProcessHandle> backends = postgres.descendants().toList();
            Processes.kill(postgres);
            backends.forEach(Processes::kill);

            for (Client.Answer answer : List.of(
                    client.get(run),
                    unseen.get(run),
                    client.get(run + "/events"),
                    client.get(run + "/junit"),
                    client.get("/v1/stacks"),
                    client.get(stack + "/state"),
                    client.get("/v1/status"),
                    client.post(run + "/approve", ""),
                    client.post(stack + "/runs", request, "Idempotency-Key", "once"))) {
                assertThat(answer.is(503).at("/error/code")).isEqualTo("unavailable");
                assertThat(answer.response().headers().firstValue("Retry-After"))
                        .isPresent();
            }
        } finally {
            Files.move(aside, settings);
            Patience.await("the API is back").until(() -> client.get(run).status() == 200);
        }

        Client.Answer accepted = Patience.await("the request is taken")
                .until(
                        () -> client.post(stack + "/runs", request, "Idempotency-Key", "once"),
                        answer -> answer.status() != 503);
        assertThat(client.await("/v1/runs/" + accepted.is(202).at("/id")).at("/status"))
                .isEqualTo("succeeded");
        assertThat(client.get(stack + "/runs").json().path("items")).hasSize(2);
        assertThat(server.process()).isEqualTo(process);
    }
}
