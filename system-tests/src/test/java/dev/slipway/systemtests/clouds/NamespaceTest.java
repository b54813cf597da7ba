package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Namespace;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The network that the cloud tests run in. */
@SystemTest
final class NamespaceTest {
    @Test
    void onlyLoopbackExists() throws IOException {
        assertThat(NetworkInterface.networkInterfaces().map(NetworkInterface::getName))
                .containsExactly("lo");
    }

    @Test
    void hostsAreReachedOnPort22ByIpv4Ipv6AndName(Lab lab, LocalInstance server) throws IOException {
        assumeTrue(SshFleet.canIsolate());
        lab.closeLater(Namespace.route("192.0.2.0/24"));
        lab.closeLater(Namespace.route("2001:db8::/64"));
        lab.closeLater(Namespace.cover(Path.of("/etc/hosts"), "127.0.0.1 localhost\n192.0.2.8 named.test\n"));
        SshFleet fleet = lab.closeLater(
                SshFleet.on(22, HostOptions.ownAccounts().withUser("ec2-user"), "192.0.2.7", "2001:db8::7"));
        fleet.add("192.0.2.8");

        lab.stack(server)
                .write("main.tf", """
                resource "terraform_data" "host" {
                  for_each = toset(["192.0.2.7", "[2001:db8::7]", "named.test"])
                  connection {
                    host     = each.key
                    user     = "ec2-user"
                    password = "%s"
                  }
                  provisioner "remote-exec" {
                    inline = ["echo $(id -un) $${SSH_CONNECTION#* * } > seen"]
                  }
                }
                """.formatted(SshFleet.PASSWORD))
                .apply()
                .succeeded();

        for (SshHost host : fleet.hosts()) {
            assertThat(host.home().resolve("seen")).hasContent("ec2-user " + host.address() + " 22");
        }
    }
}
