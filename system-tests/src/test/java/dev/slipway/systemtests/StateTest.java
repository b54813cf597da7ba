package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changing a state by hand, and what is refused so that nothing is lost or built twice. */
@SystemTest
final class StateTest {
    private static final String FOREIGN_STATE = """
            {"version": 4, "serial": 7, "lineage": "theirs", "resources": [{
              "mode": "managed", "type": "acme_server", "name": "web", "provider": "provider[\\"registry.terraform.io/hashicorp/acme\\"]",
              "instances": [{"schema_version": 1, "attributes": {"id": "i-1", "price": 0.50}}]
            }]}
            """;

    @Test
    void aNewStackWaitsForItsStateAndKeepsWhatItCannotPlan(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server)
                .write("main.tf", "resource \"terraform_data\" \"a\" {}")
                .write("terraform.tfstate", FOREIGN_STATE);
        stack.cli().run("plan", "-fresh-state").succeeded();
        assertThat(stack.apply().exited(1).err()).contains("slipway state push terraform.tfstate");

        try (Program push = stack.cli().start("state", "push", "-")) {
            push.type(FOREIGN_STATE);
            assertThat(push.await().succeeded().out()).contains("1 object adopted");
        }
        assertThat(stack.apply().exited(1).err()).contains("Deleting acme_server.web needs a provider plugin");
        assertThat(stack.cli().run("state", "pull").succeeded().out())
                .contains("\"price\": 0.50", "\"lineage\": \"theirs\"", "\"serial\": 7");

        assertThat(stack.cli().run("state", "rm", "acme_server.web").succeeded().out())
                .isEqualTo("Removed acme_server.web\n");
        assertThat(stack.apply().succeeded().out()).contains("1 added");
    }

    @Test
    void aChangeIsWholeKeepsTheTeardownAndMakesAWaitingPlanStale(Lab lab, LocalInstance server)
            throws IOException, InterruptedException {
        String configuration = """
                resource "terraform_data" "%s" {
                  count = 2
                  provisioner "local-exec" {
                    when    = destroy
                    command = "touch gone-${count.index}"
                  }
                }
                """;
        Stack stack = lab.stack(server).write("main.tf", configuration.formatted("old"));
        Cli cli = stack.cli();
        stack.apply().succeeded();
        String waiting = cli.run("destroy", "-detach").succeeded().out().strip();
        assertThat(server.api().awaitRun(waiting).status()).isEqualTo(RunStatus.AWAITING_APPROVAL);

        long serial = server.api().stack(stack.name()).serial();
        assertThat(cli.run("state", "rm", "terraform_data.old[0]", "terraform_data.typo")
                        .exited(1)
                        .err())
                .contains("no terraform_data.typo");
        assertThat(cli.run("state", "rm", "-dry-run", "terraform_data.old")
                        .succeeded()
                        .out()
                        .lines())
                .hasSize(2);
        assertThat(server.api().stack(stack.name()))
                .returns(serial, StackView::serial)
                .returns(2L, StackView::resources);

        cli.run("state", "mv", "terraform_data.old", "terraform_data.new").succeeded();
        assertThat(server.api().post("/v1/runs/" + waiting + "/approve", "").body())
                .contains("stale_plan");
        stack.write("main.tf", configuration.formatted("new"));
        cli.run("taint", "terraform_data.new[1]").succeeded();
        assertThat(cli.run("plan").succeeded().out())
                .contains("terraform_data.new[1] is tainted", "1 to add, 0 to change, 1 to destroy");
        cli.run("untaint", "terraform_data.new[1]").succeeded();

        stack.write(
                "edited.json",
                server.api()
                        .text("/v1/stacks/" + stack.name() + "/state")
                        .replace("\"name\":\"new\"", "\"name\":\"edited\""));
        assertThat(cli.run("state", "push", "edited.json").exited(1).err()).contains("raise its serial");
        cli.run("state", "push", "-force", "edited.json").succeeded();
        stack.write("main.tf", "").apply().succeeded();
        assertThat(List.of("gone-0", "gone-1"))
                .allMatch(file -> Files.exists(stack.directory().resolve(file)));
    }

    @Test
    void aRunIsResumedOnlyFromTheStateThatItLeft(Lab lab, LocalInstance server)
            throws IOException, InterruptedException {
        Stack stack = lab.stack(server).write("main.tf", """
                variable "gate" {}
                resource "terraform_data" "a" {
                  provisioner "local-exec" {
                    command = "touch started; for i in $(seq 1200); do test -f ${var.gate} && break; sleep 0.1; done; test -f fixed"
                  }
                }
                """);
        Api api = server.api();
        String first =
                stack.apply("-detach", "-var", "gate=release").succeeded().out().strip();
        Patience.await("the command starts")
                .until(() -> Files.exists(stack.directory().resolve("started")));
        assertThat(resume(api, first).body()).contains("not_resumable", "has not ended");
        assertThat(stack.cli().run("state", "rm", "terraform_data.a").exited(1).err())
                .contains("Run " + first + " is using");

        stack.write("release", "");
        assertThat(api.awaitRun(first).status()).isEqualTo(RunStatus.FAILED);
        stack.write("fixed", "");
        RunView second = api.awaitRun(
                Json.read(resume(api, first, "Idempotency-Key", "once").body(), RunView.class)
                        .id());
        assertThat(second).returns(first, RunView::resumes).returns(RunStatus.SUCCEEDED, RunView::status);
        assertThat(second.changes().add()).isZero();

        assertThat(resume(api, first, "Idempotency-Key", "once").body()).contains(second.id());
        assertThat(resume(api, first))
                .returns(409, HttpResponse::statusCode)
                .extracting(HttpResponse::body)
                .asString()
                .contains("state_moved_on");
        assertThat(resume(api, second.id()).body()).contains("not_resumable", "it succeeded");
    }

    private static HttpResponse<String> resume(Api api, String run, String... headers)
            throws IOException, InterruptedException {
        return api.post("/v1/runs/" + run + "/resume", "", headers);
    }
}
