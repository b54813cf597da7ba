package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which blocks go to a plugin, at which version, and what becomes of its answers. */
class ChoosingTest {
    private static final String ACME = "registry.terraform.io/hashicorp/acme";
    private static final String SERVER = "resource \"acme_server\" \"a\" {}\n";
    private static final String KEY = """
            resource "aws_key_pair" "%s" {
              public_key = "ssh-ed25519 AAAA"
              %s
            }
            """;
    private static final String REGION = "region = \"eu-west-1\"";

    private final World world = new World(1);
    private final FakePlugins plugins = world.provider.plugins;

    @Test
    void builtInTypesNeedNoPlugin() {
        assertThat(world.apply(KEY.formatted("a", "")).error()).isNull();

        assertThat(plugins.sought).isEmpty();
        assertThat(byPlugin("aws_key_pair.a")).isFalse();
    }

    @Test
    void bothKindsMixInOneGraphAndShareAProviderBlock() {
        String both = """
                provider "aws" { region = "us-east-2" }
                resource "aws_vpc" "a" {
                  input = "ssh-ed25519 AAAA"
                  route { to = "there" }
                }
                resource "aws_key_pair" "a" { public_key = aws_vpc.a.output }
                """;

        assertThat(world.apply(both).history()).containsExactly("CHANGE aws_vpc.a", "CHANGE aws_key_pair.a");

        assertThat(plugins.calls).extracting(ProviderWork::type).containsOnly("aws_vpc");
        assertThat(world.state.values())
                .allSatisfy(stored ->
                        assertThat(stored.origin().providerArguments()).contains("us-east-2"));
        assertThat(ValueJson.encode(attribute("aws_vpc.a", "route"))).isEqualTo("[{\"to\":\"there\",\"via\":null}]");
        assertThat(world.apply(both).history()).isEmpty();
        assertThat(world.destroy().history()).containsExactly("DELETE aws_key_pair.a", "DELETE aws_vpc.a");
        assertThat(plugins.calls.getLast().providerArguments()).contains("us-east-2");
    }

    @Test
    void anArgumentThatTheBuiltInLacksSendsANewResourceToThePluginForGood() {
        PlanView plan =
                world.apply(KEY.formatted("a", REGION) + KEY.formatted("b", "")).view();

        assertThat(plan.resources())
                .extracting(PlanView.ResourceChange::plugin)
                .containsExactly(
                        new PlanView.PluginUse(
                                "registry.terraform.io/hashicorp/aws",
                                "1.2.3",
                                "the built-in provider lacks the argument \"region\""),
                        null);
        assertThat(reasons(world.apply(KEY.formatted("a", "") + KEY.formatted("b", ""))))
                .containsExactly("the plugin made it");
        assertThat(byPlugin("aws_key_pair.a")).isTrue();
    }

    @Test
    void soDoesOneOfTheProviderBlock() {
        assertThat(reasons(world.apply("provider \"aws\" { retry_mode = \"adaptive\" }\n" + KEY.formatted("a", ""))))
                .containsExactly("the built-in provider lacks the argument \"retry_mode\"");
    }

    @Test
    void whatTheBuiltInMadeStaysWithIt() {
        world.apply(KEY.formatted("a", ""));

        assertThat(mistakes(world.apply(KEY.formatted("a", REGION))))
                .containsExactly("3 Made by the built-in provider");

        world.preferredPlugins = Set.of("aws");
        assertThat(reasons(world.apply(KEY.formatted("a", "") + KEY.formatted("b", ""))))
                .containsExactly("the operator prefers it");
        assertThat(List.of(byPlugin("aws_key_pair.a"), byPlugin("aws_key_pair.b")))
                .containsExactly(false, true);
    }

    @Test
    void constraintsAndTheLockFileReachTheSteps() {
        String required = """
                terraform {
                  required_providers {
                    acme = { source = "Example/acme", version = "%s" }
                  }
                }
                """ + SERVER;
        String source = "registry.opentofu.org/example/acme";
        world.files.put(".terraform.lock.hcl", """
                provider "%s" {
                  version = "2.1.0"
                  hashes  = ["h1:abc", "zh:def"]
                }
                """.formatted(source));

        assertThat(mistakes(world.apply(required.formatted("< 2.0")))).containsExactly("3 Locked version not allowed");
        assertThat(world.apply(required.formatted("~> 2.0")).error()).isNull();
        assertThat(plugins.calls)
                .extracting(ProviderWork::plugin)
                .containsOnly(new Plugin(source, "~> 2.0", "2.1.0", List.of("h1:abc", "zh:def")));

        world.files.put(".terraform.lock.hcl", "provider \"a/b\" { version = \"../x\" }");
        assertThat(mistakes(world.apply(required.formatted("~> 2.0")))).containsExactly("1 Invalid lock file");
    }

    @Test
    void aMissingPluginStopsOnlyTheRunsThatNeedIt() {
        world.apply(SERVER);
        plugins.missing.add(ACME);

        assertThat(mistakes(world.apply("\n" + SERVER))).containsExactly("2 Provider plugin not available");
        assertThat(world.destroy().error().diagnostics().getFirst().detail())
                .contains("Deleting acme_server.a", "There is no " + ACME);
        assertThat(world.apply("""
                        removed {
                          from = acme_server.a
                          lifecycle { destroy = false }
                        }
                        """).error()).isNull();
        assertThat(world.state).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"acme_disk", "terraform_data"})
    void aPluginsObjectCannotMoveToAnotherType(String type) {
        world.apply(SERVER);
        plugins.calls.clear();

        World.Result result = world.apply("""
                resource "%1$s" "a" {}
                moved {
                  from = acme_server.a
                  to   = %1$s.a
                }
                """.formatted(type));

        assertThat(result.error().code()).isEqualTo("invalid_configuration");
        assertThat(plugins.calls).isEmpty();
        assertThat(world.state).containsOnlyKeys("acme_server.a");
    }

    @Test
    void aPluginsSchemaFindsMistakes() {
        assertThat(world.apply("resource \"acme_sever\" \"a\" {}")
                        .error()
                        .diagnostics()
                        .getFirst()
                        .detail())
                .contains("Version 1.2.3 of hashicorp/acme", "\"acme_server\"");
        assertThat(world.apply("""
                        resource "acme_server" "a" { inptu = 1 }
                        output "a" { value = acme_server.a.idd }
                        output "b" { value = provider::acme::whisper("a") }
                        ephemeral "acme_token" "a" {}
                        """).error().diagnostics())
                .extracting(Problem::line)
                .containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThat(plugins.calls).isEmpty();
    }

    @Test
    void aComplaintIsPlacedAlongItsPath() {
        String configuration = """
                provider "acme" {
                  region = "north"
                }
                resource "acme_server" "a" {
                  count = 1
                  rule { port = 1 }
                  rule { port = 2 }
                }
                """;
        Problem complaint = new Problem("error", "No", "Not that.", null, 0, 0, 0, 0);

        plugins.complaint =
                complaint.about(new Problem.Subject("acme_server.a[0]", false, List.of("rule", "1", "port")));
        assertThat(mistakes(world.apply(configuration))).containsExactly("7 No");
        plugins.complaint = complaint.about(new Problem.Subject(null, true, List.of("region")));
        assertThat(mistakes(world.apply(configuration))).containsExactly("2 No");
        plugins.complaint = complaint;
        assertThat(mistakes(world.apply(configuration))).containsExactly("4 No");
    }

    @Test
    void aSensitiveAttributeIsHiddenInThePlanAndMaskedInLaterSteps() {
        World.Result made = world.apply("resource \"acme_server\" \"a\" { password = \"correct horse\" }");
        World.Result gone = world.destroy();

        assertThat(Json.text(List.of(made.view(), gone.view()))).doesNotContain("horse");
        assertThat(world.sent.get("DELETE acme_server.a").input().secrets()).contains("correct horse");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void functionsAreCalledInThePlanAndInTheApply(long seed) {
        World shaken = new World(seed);

        World.Result result = shaken.apply("""
                resource "terraform_data" "a" {
                  for_each = toset([provider::acme::shout("x${provider::acme::shout("y")}")])
                }
                resource "terraform_data" "b" { input = provider::acme::shout(terraform_data.a["XY"].id) }
                resource "terraform_data" "c" { input = try(provider::acme::shout(""), "quiet") }
                output "b" { value = "${substr(terraform_data.b.output, 0, 3)}${terraform_data.c.output}" }
                """);

        assertThat(result.error()).isNull();
        assertThat(shaken.outputs.get("b").value().asText()).isEqualTo("ID-quiet");
        assertThat(result.neverSent()).isEmpty();
    }

    @Test
    void aFunctionsErrorIsAMistakeInItsArgument() {
        assertThat(world.apply("\noutput \"a\" { value = provider::acme::shout(\"\") }")
                        .error()
                        .diagnostics())
                .singleElement()
                .satisfies(found -> assertThat(found.line() + found.detail())
                        .startsWith("2")
                        .contains("nothing to shout"));
    }

    private boolean byPlugin(String address) {
        return world.state.get(address).origin().byPlugin();
    }

    private Value attribute(String address, String name) {
        return ValueCodec.decode(world.state.get(address).object().attributes())
                .attribute(name)
                .orElseThrow();
    }

    private static List<String> reasons(World.Result result) {
        assertThat(result.error()).isNull();
        return result.view().resources().stream()
                .map(change -> change.plugin().reason())
                .toList();
    }

    private static List<String> mistakes(World.Result result) {
        return result.error().diagnostics().stream()
                .map(found -> found.line() + " " + found.summary())
                .toList();
    }
}
