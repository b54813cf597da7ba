package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the state remembers of provisioners: how far they got, and what is to run when their resource goes. */
@SystemTest
final class ResumeTest {
    @Test
    void aFixedScriptRunsOnTheKeptInstanceOfTheHostThatFailed(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(2);
        Host healthy = hosts.get(0);
        Host broken = hosts.get(1);
        broken.create("odd");
        String faulty = "test ! -e odd || exit 7\necho installed >> ledger\n";
        Stack stack = lab.stack(server, "resume").on(hosts).write("install.sh", faulty);

        assertThat(stack.apply("-var", "release=1.2").exited(1).err())
                .contains("\"slipway resume\"", "\"slipway apply\" would instead");
        String failed = stack.lastRun().id();
        String prepared = broken.ledger().getFirst();
        String preparedHealthy = healthy.ledger().getFirst();

        stack.write("install.sh", "echo installed with the fix >> ledger\n");
        Outcome resumed = resume(stack).succeeded();

        assertThat(resumed.out())
                .containsSubsequence("install[\"host-001\"] will be resumed", "skipped", "1 to resume", "1 resumed")
                .doesNotContain("install[\"host-000\"]");
        assertThat(resumed.err()).contains("resumes " + failed);
        assertThat(broken.ledger()).containsExactly(prepared, "installed with the fix", "started 1.2", "announced");
        assertThat(healthy.ledger()).containsExactly(preparedHealthy, "installed", "started 1.2", "announced");
        assertThat(healthy.read("install.sh")).isEqualTo(faulty);
        assertThat(stack.lastRun().outputs().get("ids").value().asText()).endsWith(prepared.replace("prepared ", ","));
        assertThat(stack.cli()
                        .run("plan", "-detailed-exitcode", "-var", "release=1.2")
                        .succeeded()
                        .out())
                .contains("No changes");
        assertThat(resume(stack).exited(1).err()).contains("nothing to resume");
    }

    @Test
    void anInterruptedStepIsRepeatedOnlyOnRequest(Lab lab, LocalInstance server) throws IOException {
        Host host = lab.hosts(1).getFirst();
        // The script kills its own process group, and so the wrapper that would have recorded its exit status.
        Stack stack = lab.stack(server, "resume").on(List.of(host)).write("install.sh", """
                echo installing >> ledger
                test -e survive || kill -9 0
                """);

        assertThat(stack.apply("-var", "release=1").exited(1).err()).contains("was interrupted", "-rerun-interrupted");
        String prepared = host.ledger().getFirst();
        host.create("survive");

        assertThat(resume(stack).exited(1).err()).contains("-rerun-interrupted");
        assertThat(host.ledger()).containsExactly(prepared, "installing");

        resume(stack, "-rerun-interrupted", "-var", "release=2").succeeded();
        assertThat(host.ledger()).containsExactly(prepared, "installing", "installing", "started 2", "announced");
    }

    @Test
    void aDestroyTimeScriptRunsAfterItsBlockAndItsFileAreDeleted(Lab lab, LocalInstance server) throws IOException {
        Host host = lab.hosts(1).getFirst();
        Stack stack = lab.stack(server, "teardown").on(List.of(host)).write("leave.sh", """
                #!/bin/sh
                cd '%s'
                test -e allowed || exit 5
                echo left >> ledger
                """.formatted(
                        host.variables().directory()));
        stack.apply().succeeded();
        Files.delete(stack.directory().resolve("main.tf"));
        Files.delete(stack.directory().resolve("leave.sh"));

        Outcome refused = stack.apply().exited(1);

        assertThat(refused.out()).contains("will be destroyed", "at destroy time");
        assertThat(refused.err()).contains("destroy-time remote-exec failed").containsPattern("exit status: +5");
        assertThat(server.api().stack(stack.name()).resources()).isOne();

        host.create("allowed");
        resume(stack).succeeded();

        assertThat(host.ledger()).containsExactly("left");
        assertThat(server.api().stack(stack.name()).resources()).isZero();
    }

    private static Outcome resume(Stack stack, String... flags) throws IOException {
        return stack.cli()
                .run(Stream.concat(Stream.of("resume", "-auto-approve"), Stream.of(flags))
                        .toArray(String[]::new));
    }
}
