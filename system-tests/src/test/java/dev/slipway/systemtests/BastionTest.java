package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Hosts behind a bastion that runs no commands, and the pins of their keys from run to run. */
@SystemTest
final class BastionTest {
    @Test
    void hostsShareTheBastionAndARebuiltOneIsRefusedUntilItIsReplaced(Lab lab, LocalInstance server)
            throws IOException {
        SshFleet front = lab.closeLater(SshFleet.start(1, HostOptions.plain().withConfig("MaxSessions 0")));
        SshHost bastion = front.host(0);
        SshFleet inner = lab.closeLater(SshFleet.start(3));
        List<Host> hosts = Host.of(inner);
        Map<String, Object> hop = Map.of(
                "address", bastion.address(),
                "port", bastion.port(),
                "key", front.privateKey(),
                "host_key", bastion.hostKey());
        Stack stack = lab.stack(server, "bastion")
                .on(hosts)
                .write("bastion.auto.tfvars.json", Json.text(Map.of("bastion", hop)));
        hosts.getFirst().create("broken");

        assertThat(stack.apply().exited(1).err()).containsPattern("exit status: +3");

        assertThat(hosts.get(1).ledger()).containsExactly(Stack.key(1));
        assertThat(hosts.get(2).ledger()).containsExactly(Stack.key(2));
        assertThat(bastion.logins()).isEqualTo(1);

        Files.delete(inner.host(0).home().resolve("broken"));
        inner.host(0).replaceHostKeys();

        assertThat(stack.cli().run("resume", "-auto-approve").exited(1).err()).contains("has changed", "host_key");
        assertThat(hosts.getFirst().ledger()).isEmpty();

        assertThat(stack.apply().succeeded().out()).contains("1 added, 0 changed, 1 destroyed");
        assertThat(hosts.getFirst().ledger()).containsExactly(Stack.key(0));
    }
}
