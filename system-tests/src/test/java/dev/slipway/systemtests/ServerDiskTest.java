package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunView;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A configuration sees the files that were sent with it, and none of the server's, wherever it says that it came from. */
@SystemTest
final class ServerDiskTest {
    private static final String SECRET = "only-on-the-servers-disk";

    @Test
    void noPathLeadsToTheServersFiles(Lab lab, LocalInstance server) throws IOException, InterruptedException {
        Stack stack = lab.stack(server).write("secret.txt", SECRET);
        Path disk = stack.directory();
        Files.writeString(
                Files.createDirectory(disk.resolve("module")).resolve("main.tf"), "output \"o\" { value = 1 }");
        Caller there = new Caller(disk.toString(), disk.toString(), Map.of());
        String runs = "/v1/stacks/" + stack.name() + "/runs";

        for (Caller caller : List.of(Caller.ANONYMOUS, there)) {
            for (String source : List.of(
                    "output \"o\" { value = file(\"%s/secret.txt\") }",
                    "output \"o\" { value = file(\"~/secret.txt\") }",
                    "output \"o\" { value = templatefile(\"../../../..%s/secret.txt\", {}) }",
                    "module \"m\" { source = \"../../../..%s/module\" }",
                    "module \"m\" { source = \"./module\" }")) {
                HttpResponse<String> answer = server.api().post(runs, request(source.formatted(disk), caller));
                assertThat(answer.statusCode()).as(source).isEqualTo(422);
                assertThat(answer.body())
                        .containsAnyOf("no file exists", "Module not found")
                        .doesNotContain(SECRET);
            }
        }

        // The id is unknown to the gateway, so the planner evaluates these.
        String late = """
                resource "terraform_data" "a" {}
                locals { path = "%s${substr(terraform_data.a.id, 0, 0)}" }
                output "o" { value = [fileset(local.path, "**/*.txt"), fileexists("${local.path}/secret.txt"), try(file("${local.path}/secret.txt"), "none")] }
                """.formatted(disk);
        RunView run = Json.read(server.api().post(runs, request(late, there)).body(), RunView.class);
        assertThat(server.api().awaitRun(run.id()).outputs().get("o").value()).hasToString("[[],false,\"none\"]");
    }

    private static String request(String source, Caller caller) {
        return Json.text(
                Map.of("action", "apply", "auto_approve", true, "files", Map.of("main.tf", source), "caller", caller));
    }
}
