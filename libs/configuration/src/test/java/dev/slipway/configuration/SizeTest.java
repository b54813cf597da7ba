package dev.slipway.configuration;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeTest {
    /** Work that grew with the square of the instances would keep this from ending. */
    @Test
    @Tag("slow")
    void instancesThatIndexIntoEachOtherReachTheLimit() {
        Workspace workspace = Walk.workspace(new MemoryTree(Map.of("key", "private", "main.tf", """
                variable "hosts" { type = list(string) }
                locals {
                  ports     = { for host in var.hosts : host => 22 }
                  passwords = sensitive({ for host in var.hosts : host => "password of ${host}" })
                }
                resource "terraform_data" "machine" {
                  count = length(var.hosts)
                  input = element(var.hosts, count.index)
                }
                resource "terraform_data" "setup" {
                  for_each = { for index, host in var.hosts : host => index }
                  input    = [element(terraform_data.machine[*].id, each.value), terraform_data.machine.*.id[each.value]]
                  connection {
                    host        = terraform_data.machine[each.value].output
                    port        = lookup(local.ports, each.key, 2222)
                    password    = lookup(local.passwords, each.key)
                    private_key = file("key")
                  }
                  provisioner "remote-exec" { inline = ["echo ${each.value} of ${length(distinct(var.hosts))}"] }
                }
                output "done" { value = length(terraform_data.setup) }
                """)));
        Map<String, Value> given = Map.of(
                "hosts",
                Value.listOfStrings(IntStream.range(0, 50_000)
                        .mapToObj(index -> "h" + index + ".invalid")
                        .toList()));

        assertThat(Rehearsal.beforeRun(workspace, Limits.DEFAULT, given, Walk.PLANNED)
                        .diagnostics())
                .isEmpty();
        Walk apply = Walk.of(workspace, given, Walk.APPLYING);

        assertThat(apply.instances).hasSize(100_000);
        assertThat(apply.output("done").asInt()).isEqualTo(50_000);
        assertThat(requireNonNull(apply.provisioners.getLast().connection()).privateKey())
                .isSameAs(requireNonNull(apply.provisioners.getFirst().connection())
                        .privateKey());
        assertThat(apply.secrets.getLast().own()).containsExactlyInAnyOrder("password of h9999.invalid", "private");
    }

    @Test
    void aLongChainOfDependenciesNeedsNoDeepStack() {
        String chain = IntStream.range(0, 20_000)
                .mapToObj(index -> "v" + index + " = local.v" + (index + 1) + " + 1\n")
                .collect(Collectors.joining());

        Walk walk = Walk.of("locals {\n" + chain + "v20000 = 0\n}\noutput \"n\" { value = local.v0 }\n", Walk.PLANNING);

        assertThat(walk.output("n").asInt()).isEqualTo(20_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            locals { a = "a text that takes this file past the hundred bytes which the limit allows to any one file" } | limit of 100
            locals { a = [[[[[[[[1]]]]]]]] }                | nesting depth
            resource "terraform_data" "a" { count = 4 }     | limit of 3
            locals { a = range(11) }                        | elements in one value is 10
            """)
    void eachLimitIsASettingAndIsNamed(String source, String message) {
        Workspace workspace = Walk.workspace(new MemoryTree(Map.of("main.tf", source)));

        assertThat(Rehearsal.beforeRun(workspace, new Limits(100, 5, 3, 10), Map.of(), Walk.PLANNED)
                        .diagnostics())
                .singleElement()
                .asString()
                .contains(message);
    }
}
