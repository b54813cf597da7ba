package dev.slipway.configuration;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.refactoring.Moves;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModuleSizeTest {
    /** Work that grew with the square of the module instances would keep this from ending. */
    @Test
    void instancesOfAModuleShareWhatTheyAreAllGiven() {
        Workspace workspace =
                Walk.workspace(new MemoryTree(Map.of("host/key", "private", "main.tf", """
                variable "hosts" {}
                module "machine" {
                  source   = "./host"
                  count    = length(var.hosts)
                  hosts    = var.hosts
                  index    = count.index
                  password = "password ${count.index}"
                }
                module "follower" {
                  source   = "./host"
                  count    = length(var.hosts)
                  hosts    = module.machine[*].host
                  index    = count.index
                  password = element(module.machine[*].id, count.index)
                }
                output "last" { value = module.follower[length(var.hosts) - 1].host }
                """, "host/main.tf", """
                variable "hosts" {
                  type = list(string)
                  validation {
                    condition     = length(distinct(var.hosts)) == length(var.hosts)
                    error_message = "A host is there twice."
                  }
                }
                variable "index" { type = number }
                variable "password" { sensitive = true }
                locals { upper = [for host in var.hosts : upper(host)] }
                resource "terraform_data" "setup" {
                  input = lower(local.upper[var.index])
                  connection {
                    host        = self.input
                    password    = var.password
                    private_key = file("${path.module}/key")
                  }
                  provisioner "remote-exec" { inline = ["echo ${length(sort(var.hosts))}"] }
                }
                output "host" { value = terraform_data.setup.input }
                output "id" { value = terraform_data.setup.id }
                """)));
        Map<String, Value> given = Map.of(
                "hosts",
                Value.tuple(IntStream.range(0, 10_000)
                        .mapToObj(index -> Value.of("h" + index + ".invalid"))
                        .toList()));

        assertThat(Rehearsal.beforeRun(workspace, Limits.DEFAULT, given, Walk.PLANNED)
                        .diagnostics())
                .isEmpty();
        Walk apply = Walk.of(workspace, given, Walk.APPLYING);

        assertThat(apply.instances).hasSize(20_000);
        assertThat(apply.output("last").asString()).isEqualTo("h9999.invalid");
        assertThat(requireNonNull(apply.provisioners.getLast().connection()).privateKey())
                .isSameAs(requireNonNull(apply.provisioners.get(10_000).connection())
                        .privateKey());
        assertThat(apply.secrets.getLast().all())
                .containsExactly("id of module.machine[9999].terraform_data.setup", "private");
    }

    @Test
    void aTreeThatDoublesAtEachLevelIsRefused() {
        assertThat(errors(levels(60, "module \"a\" { source = \"../NEXT\" }\nmodule \"b\" { source = \"../NEXT\" }\n")))
                .singleElement()
                .asString()
                .contains("limit of 200000 declarations");
    }

    @Test
    void aChainOfModulesIsHeldToTheNestingDepth() {
        String call = "module \"a\" { source = \"../NEXT\" }\n";

        assertThat(errors(levels(199, call))).isEmpty();
        assertThat(errors(levels(200, call))).singleElement().asString().contains("limit of 200 on nesting depth");
    }

    @Test
    void countsThatMultiplyAreRefused() {
        assertThat(errors(levels(6, "module \"a\" {\nsource = \"../NEXT\"\ncount = 1000\n}\n")))
                .singleElement()
                .asString()
                .contains("limit of 100000 module instances");
    }

    @Test
    void resourcesAreCountedAcrossModules() {
        assertThat(errors(Map.of(
                        "main.tf",
                        "module \"a\" {\nsource = \"./m\"\ncount = 3\n}\n",
                        "m/main.tf",
                        "resource \"terraform_data\" \"a\" { count = 40000 }")))
                .singleElement()
                .asString()
                .contains("limit of 100000 resource instances. This is in module.a[2]");
    }

    @Test
    void manyInstancesOfALargeModuleAreRefused() {
        String locals = IntStream.range(0, 100)
                .mapToObj(index -> "v" + index + " = 1\n")
                .collect(Collectors.joining("", "locals {\n", "}\n"));

        assertThat(errors(
                        Map.of("main.tf", "module \"a\" {\nsource = \"./m\"\ncount = 30000\n}\n", "m/main.tf", locals)))
                .singleElement()
                .asString()
                .contains("limit of 2000000 declarations");
    }

    @Test
    void dynamicBlocksThatMultiplyAreRefused() {
        String level = "dynamic \"a\" {\nfor_each = range(1000)\ncontent {\n";

        assertThat(errors(Map.of(
                        "main.tf",
                        "resource \"acme_server\" \"a\" {\n" + level.repeat(5) + "}\n}\n".repeat(5) + "}\n")))
                .singleElement()
                .asString()
                .contains("Too many blocks");
    }

    @Test
    void aLongChainOfMovesIsFollowed() {
        String chain = IntStream.range(0, 10_000)
                .mapToObj(index ->
                        "moved {\nfrom = terraform_data.v%d\nto = terraform_data.v%d\n}\n".formatted(index, index + 1))
                .collect(Collectors.joining());
        Moves moves = Configuration.load(Walk.workspace(new MemoryTree(Map.of("main.tf", chain))), Limits.DEFAULT)
                .orThrow()
                .moves();

        assertThat(moves.destination(InstanceAddress.parse("terraform_data.v0[3]")))
                .hasToString("terraform_data.v10000[3]");
        assertThat(moves.names(ResourceAddress.parse("terraform_data.v10000"))).isTrue();
        assertThat(moves.names(ResourceAddress.parse("terraform_data.other"))).isFalse();
    }

    /** Directories of which each but the last calls the next. */
    private static Map<String, String> levels(int count, String calls) {
        Map<String, String> files = new HashMap<>(Map.of(
                "main.tf", "module \"top\" { source = \"./m0\" }", "m" + count + "/main.tf", "locals { a = 1 }"));
        IntStream.range(0, count)
                .forEach(level -> files.put("m" + level + "/main.tf", calls.replace("NEXT", "m" + (level + 1))));
        return files;
    }

    private static List<Diagnostic> errors(Map<String, String> files) {
        return Rehearsal.validate(Walk.workspace(new MemoryTree(files)), Limits.DEFAULT, Map.of(), Walk.PLANNED)
                .diagnostics()
                .stream()
                .filter(Diagnostic::isError)
                .toList();
    }
}
