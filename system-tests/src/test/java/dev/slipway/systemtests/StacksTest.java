package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs that meet on one stack, and values at the edge of what a table or a topic takes. */
@SystemTest
final class StacksTest {
    @Test
    void aSecondRunWaitsForTheFirstAndPlansAgainstItsResult(Lab lab, LocalInstance server) throws IOException {
        Host host = lab.hosts(1).getFirst();
        Stack stack = lab.stack(server, "long-script").on(List.of(host));
        String first = stack.apply("-detach").succeeded().out().strip();
        Patience.await("the script starts").until(() -> !host.ledger().isEmpty());
        String second = stack.apply("-detach").succeeded().out().strip();
        String withdrawn = stack.apply("-detach").succeeded().out().strip();
        stack.cli().run("cancel", withdrawn).succeeded();
        assertThat(server.api().run(second).status()).isEqualTo(RunStatus.QUEUED);

        host.create("release");

        assertThat(server.api().awaitRun(first).status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(server.api().awaitRun(second).changes().any()).isFalse();
        assertThat(server.api().run(withdrawn).status()).isEqualTo(RunStatus.CANCELLED);
        assertThat(host.ledger()).containsExactly("started", "ended", "next");
    }

    @Test
    void aLongKeyAndAValueLargerThanAKafkaRecordAreStored(Lab lab, LocalInstance server) throws IOException {
        byte[] noise = new byte[1_200_000];
        new Random(1).nextBytes(noise);
        Stack stack = lab.stack(server)
                .write("noise.txt", Base64.getEncoder().encodeToString(noise))
                .write("main.tf", """
                resource "terraform_data" "keyed" {
                  for_each = toset([substr(file("noise.txt"), 0, 12000), "a\\u0000b", "é \\"quoted\\"\\n"])
                }
                resource "terraform_data" "large" {
                  input = sensitive(file("noise.txt"))
                }
                output "whole" {
                  value = nonsensitive(terraform_data.large.output == file("noise.txt"))
                }
                """);

        assertThat(stack.apply().succeeded().out()).contains("4 added", "whole = true");
        assertThat(stack.apply().succeeded().out()).contains("No changes");
        assertThat(stack.cli().run("destroy", "-auto-approve").succeeded().out())
                .contains("4 destroyed");
    }
}
