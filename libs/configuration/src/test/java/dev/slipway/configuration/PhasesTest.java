package dev.slipway.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.provisioners.Connection;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.hcl.value.ValueFormatter;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PhasesTest {
    private static final String RANDOM = """
            resource "terraform_data" "a" {
              count = 3
              input = [uuid(), uuid(), templatestring(local.template, {})]
            }
            locals { template = "$${uuid()}" }
            output "ids" { value = flatten(terraform_data.a[*].input) }
            output "now" { value = timestamp() }
            output "planned" { value = plantimestamp() }
            """;

    @Test
    void timeAndChanceAreUnknownInAPlan() {
        Walk plan = Walk.of(RANDOM, Walk.PLANNING);

        assertThat(plan.output("ids").isWhollyKnown()).isFalse();
        assertThat(plan.output("now").isKnown()).isFalse();
        assertThat(plan.output("planned").asString()).isEqualTo("2030-01-02T03:04:05Z");
    }

    @Test
    void everyCallOfEveryInstanceDrawsItsOwnUuid() {
        assertThat(Walk.of(RANDOM, Walk.APPLYING).output("ids").elements())
                .hasSize(9)
                .doesNotHaveDuplicates();
    }

    @Test
    void anApplyGivesTheSameValuesAgainAndAnotherRunDoesNot() {
        Walk first = Walk.of(RANDOM, Walk.APPLYING);
        Walk other = Walk.of(RANDOM, new Phase.Applying(Walk.PLANNED, Walk.PLANNED, "another seed"));

        assertThat(Walk.of(RANDOM, Walk.APPLYING).outputs).isEqualTo(first.outputs);
        assertThat(first.output("now").asString()).isEqualTo("2030-01-02T03:05:05Z");
        assertThat(other.output("ids").elements())
                .doesNotContainAnyElementsOf(first.output("ids").elements());
    }

    @Test
    void aPlanShowsOnlyHostsThatAreKnownAndNotSensitive() {
        Walk plan = Walk.of("""
                resource "terraform_data" "a" {
                  count = 3
                  connection { host = ["one.invalid", sensitive("two.invalid"), self.id][count.index] }
                  provisioner "remote-exec" { inline = ["true"] }
                }
                """, Walk.PLANNING);

        assertThat(plan.previews)
                .extracting(ProvisionerPreview::host)
                .containsExactly("one.invalid", ValueFormatter.SENSITIVE, null);
    }

    @Test
    void everyConnectionArgumentArrivesAndNoSecretIsPrinted() {
        Provisioner provisioner = Walk.of("""
                resource "terraform_data" "a" {
                  connection {
                    type                   = "ssh"
                    target_platform        = "unix"
                    host                   = "[::1]"
                    port                   = "2222"
                    user                   = "ann"
                    password               = "secret-1"
                    private_key            = "secret-2"
                    private_key_passphrase = "secret-3"
                    certificate            = "certificate"
                    host_key               = "host key"
                    agent                  = "false"
                    agent_identity         = "work"
                    script_path            = "run_%RAND%.sh"
                    timeout                = "1m30s"
                    reuse                  = false
                  }
                  provisioner "remote-exec" { inline = ["echo secret-4"] }
                }
                """, Walk.APPLYING).provisioners.getFirst();

        assertThat(provisioner.connection())
                .isEqualTo(new Connection(
                        "::1",
                        "::1",
                        2222,
                        "ann",
                        "secret-1",
                        "secret-2",
                        "secret-3",
                        "certificate",
                        "host key",
                        false,
                        "work",
                        "run_%RAND%.sh",
                        Duration.ofSeconds(90),
                        false,
                        false,
                        null,
                        null,
                        null));
        assertThat(provisioner.toString()).doesNotContain("secret");
    }

    @Test
    void validateNeedsNeitherVariablesNorPlugins() {
        Workspace workspace = Walk.workspace(new MemoryTree(Map.of("main.tf", """
                variable "size" { type = number }
                resource "acme_server" "web" {
                  count = var.size
                  connection { host = self.public_ip }
                  provisioner "remote-exec" { script = "absent.sh" }
                }
                """)));

        assertThat(Rehearsal.validate(workspace, Limits.DEFAULT, Map.of(), Walk.PLANNED)
                        .diagnostics())
                .extracting(found -> found.severity() + " " + found.summary())
                .containsExactly("NOTE Provider plugin needed", "ERROR Missing script");
    }

    @Test
    void aResourceDependsOnOthersThroughLocalValuesAndProvisioners() {
        Configuration configuration = Configuration.load(
                        Walk.workspace(new MemoryTree(Map.of("main.tf", """
                resource "terraform_data" "last" {
                  connection { host = local.host }
                  provisioner "remote-exec" { inline = ["true"] }
                }
                locals { host = terraform_data.second.id }
                resource "terraform_data" "second" { depends_on = [terraform_data.first] }
                resource "terraform_data" "first" {}
                resource "terraform_data" "apart" {}
                """))), Limits.DEFAULT)
                .orThrow();
        Resource last = configuration
                .resource(ResourceAddress.parse("terraform_data.last"))
                .orElseThrow();

        assertThat(configuration.graph().resourceDependencies(last))
                .extracting(ResourceAddress::name)
                .containsExactly("first", "second");
    }
}
