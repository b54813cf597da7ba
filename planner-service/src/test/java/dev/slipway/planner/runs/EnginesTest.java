package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.planning.StoredResource;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs under several orders of results, with the planner restarted at random points. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
class EnginesTest {
    private static final String PROVISIONER = """
            connection { host = "host" }
            provisioner "remote-exec" { inline = ["echo ${self.id}"] }
            """;

    private final World world;

    EnginesTest(long seed) {
        world = new World(seed);
    }

    private static String chain(int version) {
        return """
            resource "terraform_data" "db" {
              triggers_replace = %s
              %s
            }
            locals { db = terraform_data.db.id }
            resource "terraform_data" "web" {
              triggers_replace = local.db
              %2$s
            }
            resource "terraform_data" "other" {
              %2$s
            }
            output "web" { value = terraform_data.web.id }
            output "other" { value = terraform_data.other.id }
            """.formatted(version, PROVISIONER);
    }

    private static String fleet(int size) {
        return "resource \"terraform_data\" \"host\" {\ncount = " + size + "\n" + PROVISIONER + "}\n";
    }

    @Test
    void aResourceWaitsForItsDependenciesProvisioners() {
        World.Result result = world.apply(chain(1));

        assertThat(result.error()).isNull();
        assertThat(result.neverSent()).isEmpty();
        assertThat(result.history())
                .containsSubsequence(
                        "CHANGE terraform_data.db",
                        "PROVISION terraform_data.db",
                        "CHANGE terraform_data.web",
                        "PROVISION terraform_data.web");
        assertThat(world.state.values()).hasSize(3).noneMatch(StoredResource::tainted);
        assertThat(Json.text(world.sent.get("PROVISION terraform_data.web").input()))
                .contains("echo " + world.outputs.get("web").value().asText());
    }

    @Test
    void aSecondApplyChangesNothing() {
        world.apply(chain(1));
        World.Result again = world.apply(chain(1));
        assertThat(again.view().changes().any()).isFalse();
        assertThat(again.history()).isEmpty();
    }

    @Test
    void replacementDeletesDependantsFirstAndCreatesThemLast() {
        world.apply(chain(1));
        World.Result result = world.apply(chain(2));

        assertThat(result.view().changes()).isEqualTo(new ChangeCounts(2, 0, 2, 1));
        assertThat(result.history())
                .containsExactly(
                        "DELETE terraform_data.web",
                        "DELETE terraform_data.db",
                        "CHANGE terraform_data.db",
                        "PROVISION terraform_data.db",
                        "CHANGE terraform_data.web",
                        "PROVISION terraform_data.web");
    }

    @Test
    void destroyFollowsTheStateAlone() {
        world.apply(chain(1));
        assertThat(world.destroy().history())
                .hasSize(3)
                .containsSubsequence("DELETE terraform_data.web", "DELETE terraform_data.db");
        assertThat(world.state).isEmpty();
        assertThat(world.outputs).isEmpty();
    }

    @Test
    void aDependencyThatIsAddedLaterOrdersTheRemoval() {
        String two = "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" { %s }\n";
        world.apply(two.formatted(""));
        world.apply(two.formatted("depends_on = [terraform_data.a]"));
        assertThat(world.apply("locals {}").history())
                .containsExactly("DELETE terraform_data.b", "DELETE terraform_data.a");
    }

    @Test
    void aFailureStopsOnlyItsDependantsAndTheNextApplyReplacesIt() {
        world.failing.add("PROVISION terraform_data.db");
        World.Result failed = world.apply(chain(1));

        assertThat(failed.error().message()).isEqualTo("terraform_data.db failed: It broke.");
        assertThat(failed.neverSent()).containsExactly("create terraform_data.web", "remote-exec terraform_data.web");
        assertThat(world.outputs).containsOnlyKeys("other");

        world.failing.clear();
        assertThat(world.apply(chain(1)).history())
                .startsWith("DELETE terraform_data.db")
                .hasSize(5)
                .noneMatch(line -> line.contains("other"));
    }

    @Test
    void parallelismBoundsTheHostsAndAFailureFreesItsPlace() {
        world.parallelism = 3;
        IntStream.range(0, 4).forEach(i -> world.failing.add("PROVISION terraform_data.host[" + i + "]"));
        World.Result result = world.apply(fleet(12));

        assertThat(result.mostAtOnce()).isEqualTo(3);
        assertThat(result.neverSent()).isEmpty();
        assertThat(result.error().message()).startsWith("4 instances failed");
    }

    @Test
    void growingOrShrinkingTouchesOnlyTheDifference() {
        world.apply(fleet(3));
        assertThat(world.apply(fleet(4)).history())
                .containsExactly("CHANGE terraform_data.host[3]", "PROVISION terraform_data.host[3]");
        assertThat(world.apply(fleet(2)).history())
                .containsExactlyInAnyOrder("DELETE terraform_data.host[2]", "DELETE terraform_data.host[3]");
    }

    @Test
    void aResourceThatGainsCountKeepsItsInstance() {
        world.apply(fleet(1).replace("count = 1", ""));
        assertThat(world.apply(fleet(2)).history()).allMatch(line -> line.endsWith("[1]"));
        assertThat(world.state).containsOnlyKeys("terraform_data.host[0]", "terraform_data.host[1]");
    }

    @Test
    void anUpdateRunsNoProvisioner() {
        String host = "resource \"terraform_data\" \"host\" {\ninput = %d\n%s}\n";
        world.apply(host.formatted(1, PROVISIONER));
        assertThat(world.apply(host.formatted(2, PROVISIONER)).history()).containsExactly("CHANGE terraform_data.host");
    }

    @Test
    void uuidAndTimestampSurviveARestart() {
        world.apply("locals { stamp = \"${uuid()} ${timestamp()}\" }\n"
                + "resource \"terraform_data\" \"a\" { input = local.stamp }\n" + fleet(10) + """
                output "same" { value = terraform_data.a.output == local.stamp }
                """);
        assertThat(world.outputs.get("same").value().asBoolean()).isTrue();
    }

    @Test
    void aPlanShowsNoSensitiveValueNotEvenOneThatWasNotBefore() {
        String host = "resource \"terraform_data\" \"a\" { input = %s }\n";
        world.apply(host.formatted("\"first-secret\""));
        String marked = Json.text(
                world.apply(host.formatted("sensitive(\"first-secret\")")).view());
        String changed = Json.text(
                world.apply(host.formatted("sensitive(\"second-secret\")")).view());

        assertThat(marked + changed).doesNotContain("-secret");
        assertThat(changed).contains("(new sensitive value)");
    }

    @Test
    void aMistakeThatOnlyApplyingRevealsHasItsLine() {
        World.Result result = world.apply("""
                resource "terraform_data" "a" {}
                resource "terraform_data" "b" { input = tonumber(terraform_data.a.id) }
                """);
        assertThat(result.error().diagnostics())
                .extracting(problem -> problem.file() + ":" + problem.line())
                .containsExactly("main.tf:2");
        assertThat(world.state).containsOnlyKeys("terraform_data.a");
    }

    @Test
    void aCountThatIsNotKnownFailsBeforeAnythingChanges() {
        World.Result result = world.apply("""
                resource "terraform_data" "a" {}
                resource "terraform_data" "b" { count = length(terraform_data.a.id) }
                """);
        assertThat(result.error().code()).isEqualTo("invalid_configuration");
        assertThat(world.state).isEmpty();
    }
}
