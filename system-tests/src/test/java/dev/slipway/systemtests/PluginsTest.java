package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import dev.slipway.systemtests.harness.Tofu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What a user sees of the real random and tls plugins: their complaints, their versions and their objects' state. */
@SystemTest
@EnabledIfEnvironmentVariable(named = Tofu.PLUGINS, matches = ".+")
final class PluginsTest {
    @Test
    void aPluginsComplaintAndAMissingPluginAreShownAtTheirLines(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server).write("main.tf", """
                resource "terraform_data" "a" {}
                resource "tls_private_key" "a" {
                  rsa_bits  = 2048
                  algorithm = "ROT13"
                }
                """);
        assertThat(stack.apply().exited(1).err()).contains("on main.tf line 4:", "ROT13");

        stack.write("main.tf", """
                resource "terraform_data" "a" {}
                resource "acme_server" "a" {}
                """);
        assertThat(stack.apply().exited(1).err())
                .contains("on main.tf line 2:", "hashicorp/acme", "SLIPWAY_PLUGIN_DIR");
        assertThat(server.api().stack(stack.name()).resources()).isZero();
    }

    @Test
    void stateAndLockFileComeFromOpenTofuAndTheStateGoesBack(Lab lab, LocalInstance server) throws IOException {
        Stack stack = lab.stack(server).write("main.tf", """
                variable "length" { default = 12 }
                resource "random_password" "a" { length = var.length }
                resource "tls_private_key" "a" { algorithm = "ECDSA" }
                resource "tls_self_signed_cert" "a" {
                  private_key_pem       = tls_private_key.a.private_key_pem
                  validity_period_hours = var.length
                  allowed_uses          = ["server_auth"]
                  subject { common_name = "a.test" }
                }
                """);
        Path state = stack.directory().resolve("terraform.tfstate");
        Tofu tofu = Tofu.init(stack.directory(), Map.of());
        tofu.run("apply", "-auto-approve").succeeded();

        stack.cli().run("state", "push", "terraform.tfstate").succeeded();
        assertThat(stack.cli().run("plan", "-detailed-exitcode").succeeded().out())
                .doesNotContain("changed outside");
        assertThat(stack.apply("-var", "length=13").succeeded().printed())
                .contains("2 added, 0 changed, 2 destroyed")
                .doesNotContain("PRIVATE KEY");

        Files.writeString(state, stack.cli().run("state", "pull").succeeded().out());
        tofu.run("plan", "-detailed-exitcode", "-var", "length=13").succeeded();
    }
}
