package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Server;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * An apply that the CLI follows, with a script that prints all the time on each of two hosts. A test breaks something
 * in the middle. One script then ends while nobody may be listening, and the other is picked up while it still runs.
 */
final class LongScript {
    private static final int EARLY = 0;
    private static final int LATE = 1;

    /** A tick is a tenth of a second. */
    private static final int TEN_SECONDS = 100;

    private final Lab lab;
    private final Stack stack;
    private final List<Host> hosts;
    private final Program cli;
    private final String run;
    private long brokenAt;

    /** Returns once both scripts' output has reached the user. */
    LongScript(Lab lab, Server server, List<Host> hosts) throws IOException {
        this.lab = lab;
        this.hosts = hosts;
        this.stack = lab.stack(server, "long-script").on(hosts);
        this.cli = lab.closeLater(stack.cli().start("apply", "-auto-approve"));
        for (int index = 0; index < hosts.size(); index++) {
            cli.awaitPrinted(tick(index, 3));
        }
        this.run = stack.lastRun().id();
    }

    Stack stack() {
        return stack;
    }

    Program cli() {
        return cli;
    }

    String run() {
        return run;
    }

    /** The host whose script goes on until {@link #finish}. */
    Host lateHost() {
        return hosts.get(LATE);
    }

    /** Call it right after the fault. It lets the first script print some more and end, which needs no server. */
    void endOneScript() throws IOException {
        brokenAt = System.nanoTime();
        Host host = hosts.get(EARLY);
        int ticks = host.lines("ticks").size();
        Patience.await("the script goes on").until(() -> host.lines("ticks").size() > ticks + 3);
        host.create("release");
        Patience.await("the script ends").until(() -> host.ledger().contains("ended"));
    }

    /** Returns when a line that the late script has yet to print has reached the user. */
    void awaitLiveOutput() throws IOException {
        cli.awaitPrinted(
                tick(LATE, Math.max(TEN_SECONDS, lateHost().lines("ticks").size() + 3)));
    }

    /** Lets the other script end once it is live again and ten seconds old. Checks that nothing was lost or done twice. */
    void finish() throws IOException {
        awaitLiveOutput();
        lateHost().create("release");
        assertWhole(cli.await().succeeded().printed());
        // Shown and not asserted, since a busy machine can stretch it without limit.
        System.out.printf(
                "%s succeeded %.1f s after the fault%n", lab.testName(), (System.nanoTime() - brokenAt) / 1e9);
        assertRanOnce();
    }

    void assertRanOnce() throws IOException {
        assertThat(stack.server().api().awaitRun(run).status()).isEqualTo(RunStatus.SUCCEEDED);
        for (Host host : hosts) {
            assertThat(host.ledger()).containsExactly("started", "ended", "next");
        }
        assertWhole(stack.cli().run("logs", run).succeeded().out());
        assertThat(stack.server().api().stack(stack.name()).resources()).isEqualTo(hosts.size());
    }

    private void assertWhole(String output) throws IOException {
        for (int index = 0; index < hosts.size(); index++) {
            List<String> printed = Pattern.compile(Stack.key(index) + " tick (\\d+)\\.")
                    .matcher(output)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            assertThat(printed).isNotEmpty().isEqualTo(hosts.get(index).lines("ticks"));
        }
    }

    private static String tick(int host, int number) {
        return Stack.key(host) + " tick " + number + ".";
    }
}
