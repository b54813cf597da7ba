package dev.slipway.configuration;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Lifecycle;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.graph.Graph;
import dev.slipway.configuration.provisioners.Action;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a planner asks of a configuration beyond a plain walk. */
class PlannerViewTest {
    @Test
    void aDataSourceWaitsForWhatItNamesAndForWhatIsBehindDependsOn() {
        Configuration configuration = load(Map.of("main.tf", """
                resource "terraform_data" "far" {}
                resource "terraform_data" "near" { input = terraform_data.far.id }
                resource "terraform_data" "hidden" {}
                locals { hidden = terraform_data.hidden.id }
                data "null_data_source" "names" { inputs = { a = terraform_data.near.id, b = local.hidden } }
                data "null_data_source" "second" { inputs = data.null_data_source.names.outputs }
                data "null_data_source" "lists" { depends_on = [module.m] }
                data "null_data_source" "tests" {
                  lifecycle {
                    precondition {
                      condition     = local.hidden != ""
                      error_message = "Empty."
                    }
                  }
                }
                module "m" {
                  source     = "./m"
                  depends_on = [terraform_data.far]
                }
                """, "m/main.tf", """
                resource "terraform_data" "inside" {}
                data "null_data_source" "inherits" {}
                """));
        Graph graph = configuration.graph();

        assertThat(configuration.resources().stream()
                        .filter(resource -> resource.address().mode() == Mode.DATA)
                        .map(data -> data.address().name() + " " + graph.readsAfter(data)))
                .containsExactly(
                        "names [terraform_data.near]",
                        "second []",
                        "lists [terraform_data.far, module.m.terraform_data.inside]",
                        "tests [terraform_data.hidden]",
                        "inherits [terraform_data.far]");
        assertThat(graph.resourceDependencies(resource(configuration, "data.null_data_source.second")))
                .extracting(ResourceAddress::name)
                .containsExactly("far", "hidden", "near");
    }

    @Test
    void ignoredPathsKeepTheKindOfEachStep() {
        Lifecycle lifecycle =
                load(Map.of("main.tf", """
                resource "terraform_data" "a" {
                  lifecycle {
                    create_before_destroy = true
                    ignore_changes        = [input.a["b"][0]]
                  }
                }
                """)).resources().getFirst().lifecycle();

        assertThat(lifecycle.createBeforeDestroy()).isTrue();
        assertThat(lifecycle.preventDestroy()).isFalse();
        assertThat(lifecycle.ignoreChanges())
                .containsExactly(List.of(
                        new Reference.Name("input"),
                        new Reference.Name("a"),
                        new Reference.Key(Value.of("b")),
                        new Reference.Key(Value.of(0))));
    }

    @Test
    void anInstanceThatATargetLeavesOutIsUnknown() {
        Map<String, String> files = Map.of("main.tf", """
                resource "terraform_data" "a" { count = 2 }
                output "size" { value = length(terraform_data.a) }
                output "first" { value = terraform_data.a[0].id }
                output "second" { value = terraform_data.a[1].id }
                """);
        Configuration configuration = load(files);
        Evaluation evaluation = evaluation(files, Walk.APPLYING);
        Resource resource = resource(configuration, "terraform_data.a");

        evaluation.publish(
                resource,
                Map.of(evaluation.expand(resource).getFirst().address(), Value.object(Map.of("id", Value.of("x")))));
        configuration.outputs().forEach(evaluation::evaluate);

        assertThat(evaluation.outputs()).isEqualTo(Map.of("size", Value.of(2), "first", Value.of("x")));
    }

    @Test
    void aDestroyNeedsNeitherVariablesNorAWalkAndItsFilesAreFound() {
        Map<String, String> files =
                Map.of(Workspace.OUTSIDE + "/home/ann/key", "private", "main.tf", """
                variable "required" {}
                module "m" {
                  source = "./m"
                  count  = 0
                }
                """, "m/main.tf", """
                resource "terraform_data" "a" {
                  connection {
                    host        = self.input
                    private_key = file("~/key")
                  }
                  provisioner "remote-exec" {
                    when   = destroy
                    inline = ["echo ${timestamp()}"]
                  }
                }
                """);
        Evaluation evaluation = evaluation(files, Walk.PLANNING);
        InstanceAddress stored = InstanceAddress.parse("module.m[4].terraform_data.a");
        List<String> read = new ArrayList<>();

        Rehearsal.validate(
                Walk.workspace(new Watched(new MemoryTree(files), read)), Limits.DEFAULT, Map.of(), Walk.PLANNED);

        assertThat(read).contains(Workspace.OUTSIDE + "/home/ann/key");
        assertThat(evaluation
                        .destroyProvisioners(stored, Value.object(Map.of("input", Value.of("a.invalid"))))
                        .orElseThrow())
                .extracting(Provisioner::action)
                .containsExactly(new Action.RunInline("echo 2030-01-02T03:04:05Z\n"));
        assertThat(evaluation.secrets(stored).all()).containsExactly("private");
    }

    @Test
    void whatNeedsAPluginIsAtMostANoteInValidate() {
        Rehearsal.Result result = Rehearsal.validate(
                Walk.workspace(new MemoryTree(Map.of("main.tf", """
                terraform {
                  required_providers {
                    acme   = { source = "hashicorp/acme", configuration_aliases = [acme.peer] }
                    shell = { source = "acme/shell" }
                  }
                  provider_meta "acme" { user_agent = ["a"] }
                }
                variable "rules" { type = list(object({ port = number })) }
                provider "acme" {
                  alias = "east"
                  token = ephemeral.vault_token.a.value
                  dynamic "assume_role" {
                    for_each = var.rules
                    content { name = assume_role.value.port }
                  }
                }
                ephemeral "vault_token" "a" { role = data.acme_region.a.name }
                data "acme_region" "a" { provider = acme.peer }
                resource "shell_resource" "a" {}
                resource "acme_security_group" "a" {
                  provider = acme.east
                  name     = provider::acme::arn_parse(data.acme_region.a.anything[0].at.all)
                  dynamic "ingress" {
                    for_each = var.rules
                    content {
                      range { from = ingress.value.port }
                    }
                  }
                  lifecycle { ignore_changes = [tags["a"], ingress[0].range] }
                  connection {
                    type         = "winrm"
                    host         = self.address
                    bastion_host = "a.invalid"
                  }
                  provisioner "remote-exec" { inline = ["true"] }
                }
                output "a" { value = [acme_security_group.a.ingress[*].range, var.absent] }
                """))), Limits.DEFAULT, Map.of(), Walk.PLANNED);

        assertThat(result.diagnostics())
                .filteredOn(found -> found.severity() != Severity.NOTE)
                .extracting(Diagnostic::summary)
                .containsExactly("Undeclared variable");
    }

    @Test
    void whatFailsOnlyWithTheDefaultsIsAWarningIfAPluginIsNeeded() {
        String source = """
            variable "subnets" { default = [] }
            variable "size" { type = number }
            variable "name" {
              default = ""
              validation {
                condition     = var.name != ""
                error_message = "Set it."
              }
            }
            output "first" { value = var.subnets[0] }
            output "never" { value = [][0] }
            """;
        Function<String, List<String>> validate = text -> Rehearsal.validate(
                        Walk.workspace(new MemoryTree(Map.of("main.tf", text))),
                        Limits.DEFAULT,
                        Map.of("size", Value.of("big")),
                        Walk.PLANNED)
                .diagnostics()
                .stream()
                .map(found ->
                        found.severity() + " " + requireNonNull(found.range()).line())
                .toList();

        assertThat(validate.apply(source)).containsExactly("ERROR 2", "ERROR 6", "ERROR 10", "ERROR 11");
        assertThat(validate.apply(source + "provider \"acme\" {}"))
                .containsExactly("ERROR 2", "WARNING 6", "WARNING 10", "ERROR 11", "NOTE 12");
    }

    private static Configuration load(Map<String, String> files) {
        return Configuration.load(Walk.workspace(new MemoryTree(files)), Limits.DEFAULT)
                .orThrow();
    }

    private static Resource resource(Configuration configuration, String address) {
        return configuration.resource(ResourceAddress.parse(address)).orElseThrow();
    }

    private static Evaluation evaluation(Map<String, String> files, Phase phase) {
        Workspace workspace = Walk.workspace(new MemoryTree(files));
        Configuration configuration = load(files);
        return new Evaluation(
                configuration,
                Variables.resolve(configuration, workspace, Map.of(), Variables.Missing.UNKNOWN, Walk.PLANNED),
                workspace,
                phase);
    }

    /** Notes what is read, as the CLI does to fill a bundle. */
    private record Watched(FileTree tree, List<String> paths) implements FileTree {
        @Override
        public Optional<Entry> entry(String path) {
            return tree.entry(path);
        }

        @Override
        public List<Entry> below(String directory) {
            return tree.below(directory);
        }

        @Override
        public byte[] read(String path) {
            paths.add(path);
            return tree.read(path);
        }
    }
}
