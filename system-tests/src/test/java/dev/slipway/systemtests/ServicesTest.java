package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A service from its first apply to its destroy, and the commands that act on it. */
@SystemTest
final class ServicesTest {
    private static final String FIRST = "terraform_data.app[\"" + Stack.key(0) + "\"]";

    @Test
    void aServiceFollowsItsBlockAndTheCommandsReachIt(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(2);
        Host first = hosts.getFirst();
        Host second = hosts.getLast();
        Stack stack = lab.stack(server, "service").on(hosts);

        stack.apply().succeeded();
        assertThat(stack.apply().succeeded().out()).contains("No changes");
        assertThat(first.lines("pids")).hasSize(1);
        assertThat(states(stack)).containsExactly("running", "running");

        assertThat(stack.apply("-var", "greeting=goodbye").succeeded().out())
                .contains("its services change", "0 to add, 2 to change, 0 to destroy");
        assertThat(first.ledger()).containsExactly("created");
        assertThat(first.lines("pids")).hasSize(2);
        assertThat(stack.cli().run("services", "logs", "web").succeeded().out())
                .contains(FIRST + ": goodbye (sensitive value)")
                .doesNotContain("s3cret");

        stack.cli().run("services", "stop", "-target", FIRST, "web").succeeded();
        assertThat(states(stack)).containsExactly("stopped", "running");
        assertThat(running(first)).isEmpty();

        assertThat(stack.cli().run("services", "restart", "web").succeeded().out())
                .contains("Restarted web for 2 instances.");
        assertThat(running(first)).hasSize(1);
        assertThat(second.lines("pids")).hasSize(3);
        assertThat(stack.cli().run("services", "restart", "wbe").exited(1).err())
                .contains("There is no service \"wbe\"", "The names are web.");

        assertThat(stack.on(List.of(first))
                        .apply("-var", "greeting=goodbye")
                        .succeeded()
                        .out())
                .contains("will be stopped and removed");
        assertThat(running(second)).isEmpty();
        assertThat(running(first)).hasSize(1);

        stack.cli().run("destroy", "-auto-approve").succeeded();
        assertThat(running(first)).isEmpty();
        assertThat(states(stack)).isEmpty();
    }

    private static List<String> states(Stack stack) throws IOException {
        return Json.MAPPER
                .readTree(
                        stack.cli().run("services", "list", "-json").succeeded().out())
                .findValuesAsText("state");
    }

    /** A process that has ended but has not been reaped has no command. */
    private static List<String> running(Host host) throws IOException {
        return host.lines("pids").stream()
                .filter(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isPresent())
                .toList();
    }
}
