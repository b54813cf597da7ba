package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Watching a run, leaving it, and cancelling it. */
@SystemTest
final class FollowingTest {
    @Test
    void cancelEndsTheScriptsAndFreesTheStack(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(2);
        LongScript script = new LongScript(lab, server, hosts);

        script.stack().cli().run("cancel", script.run()).succeeded();

        assertCancelled(script, hosts);
        script.stack().cli().run("destroy", "-auto-approve").succeeded();
    }

    @Test
    void aSignalToTheCliCancelsTheRun(Lab lab, Cluster cluster) throws IOException {
        List<Host> hosts = lab.hosts(2);
        LongScript script = new LongScript(lab, cluster, hosts);

        script.cli().handle().destroy();

        assertCancelled(script, hosts);
    }

    @Test
    void theRunOutlivesAKilledCli(Lab lab, LocalInstance server) throws IOException {
        LongScript script = new LongScript(lab, server, lab.hosts(2));

        Processes.kill(script.cli().handle());
        script.endOneScript();
        Program logs = lab.closeLater(script.stack().cli().start("logs", "-follow", script.run()));
        logs.awaitPrinted(Stack.key(1) + " tick 1.");
        script.lateHost().create("release");

        logs.await().succeeded();
        script.assertRanOnce();
    }

    @Test
    void aTerminalShowsABarAndALineForEachBusyHost(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(2);
        Stack stack = lab.stack(server, "long-script").on(hosts);

        Program apply = lab.closeLater(stack.cli().startOnTerminal("apply", "-auto-approve", "-no-color"));

        apply.awaitPrinted("2/6 steps, 2 running");
        for (int index = 0; index < hosts.size(); index++) {
            apply.awaitPrinted(Stack.key(index) + " tick");
            hosts.get(index).create("release");
        }
        assertThat(apply.await().succeeded().out()).containsPattern("\\[#+-+]").contains("Apply complete!");
    }

    @Test
    void aLogGetsPlainLines(Lab lab, LocalInstance server) throws IOException {
        Outcome outcome = lab.stack(server, "greeting").on(lab.hosts(1)).apply().succeeded();

        assertThat(outcome.err()).contains("terraform_data.greeting[0] (remote-exec): created HELLO\n");
        assertThat(outcome.printed()).doesNotContain("\033", "\r");
    }

    private static void assertCancelled(LongScript script, List<Host> hosts) throws IOException {
        assertThat(script.cli().await().exited(1).err()).contains("was cancelled");
        assertThat(script.stack().lastRun().status()).isEqualTo(RunStatus.CANCELLED);
        for (Host host : hosts) {
            assertThat(ProcessHandle.of(Long.parseLong(host.read("pid").strip()))
                            .filter(Processes::runs))
                    .isEmpty();
            assertThat(host.ledger()).containsExactly("started");
        }
    }
}
