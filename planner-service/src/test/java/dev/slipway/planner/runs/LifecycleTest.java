package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs under several orders of results, with the planner restarted at random points. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6})
class LifecycleTest {
    private static final String FIRST = "lifecycle { create_before_destroy = true }";

    private final World world;

    LifecycleTest(long seed) {
        world = new World(seed);
    }

    private static String data(String name, String... lines) {
        return "resource \"terraform_data\" \"" + name + "\" {\n" + String.join("\n", lines) + "\n}\n";
    }

    private static RunOptions targets(String... targets) {
        return new RunOptions(RunOptions.Goal.CONVERGE, List.of(targets), List.of(), true, null);
    }

    private static List<String> history(World.Result result) {
        assertThat(result.error()).isNull();
        assertThat(result.neverSent()).isEmpty();
        return result.history().stream()
                .map(line -> line.replace("terraform_data.", "").replaceAll("deposed object \\w+", "deposed"))
                .toList();
    }

    private static String pair(int version, String lifecycle) {
        return data("db", "triggers_replace = " + version)
                + data("web", "triggers_replace = terraform_data.db.id", lifecycle)
                + data("dns", "input = terraform_data.web.id");
    }

    @Test
    void createBeforeDestroySpreadsToDependenciesAndWaitsForDependants() {
        world.apply(pair(1, FIRST));

        assertThat(history(world.apply(pair(2, FIRST))))
                .containsExactly(
                        "CHANGE db", "CHANGE web", "CHANGE dns", "DELETE web (deposed)", "DELETE db (deposed)");
        assertThat(world.state).hasSize(3);
    }

    @Test
    void aFailureLeavesTheOldObjectsDeposedUntilTheNextApply() {
        world.apply(pair(1, FIRST));
        world.failing.add("CHANGE terraform_data.dns");
        world.apply(pair(2, FIRST));
        assertThat(world.state).hasSize(5);
        world.failing.clear();

        assertThat(history(world.apply(pair(2, FIRST))))
                .containsExactly("CHANGE dns", "DELETE web (deposed)", "DELETE db (deposed)");
    }

    @Test
    void aDeposedObjectStaysUntilItHasASuccessorThatIsReady() {
        String text = data("a", "triggers_replace = %d", FIRST, "provisioner \"local-exec\" { command = \"true\" }");
        world.apply(text.formatted(1));
        world.failing.add("PROVISION terraform_data.a");
        world.apply(text.formatted(2));

        assertThat(world.apply(text.formatted(2)).history()).noneMatch(line -> line.startsWith("DELETE"));
        world.failing.clear();
        assertThat(history(world.apply(text.formatted(2))))
                .containsExactly(
                        "CHANGE a", "PROVISION a", "DELETE a (deposed)", "DELETE a (deposed)", "DELETE a (deposed)");
    }

    @Test
    void aFailedCreationKeepsTheOldObject() {
        world.apply(data("a", "triggers_replace = 1", FIRST));
        Map<String, StoredResource> before = Map.copyOf(world.state);
        world.failing.add("CHANGE terraform_data.a");
        world.apply(data("a", "triggers_replace = 2", FIRST));

        assertThat(world.state).isEqualTo(before);
    }

    @Test
    void aRemovedBlockThatCreatedFirstGoesAfterItsDependantsHaveChanged() {
        world.apply(data("a", FIRST) + data("b", "input = terraform_data.a.id"));

        assertThat(history(world.apply(data("b", "input = 1")))).containsExactly("CHANGE b", "DELETE a");
    }

    @Test
    void anyTwoConfigurationsFollowEachOtherWithoutStalling() {
        Random random = new Random(world.seed);
        for (int round = 0; round < 25; round++) {
            List<String> names = new ArrayList<>(List.of("a", "b", "c", "d", "e"));
            Collections.shuffle(names, random);
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 2 + random.nextInt(4); i++) {
                String other = i == 0 ? "0" : "terraform_data." + names.get(random.nextInt(i)) + ".id";
                text.append(data(
                        names.get(i),
                        "input = " + (random.nextBoolean() ? other : "0"),
                        "triggers_replace = " + (random.nextBoolean() ? other : random.nextInt(2)),
                        random.nextInt(3) == 0 ? FIRST : ""));
            }
            history(world.apply(text.toString()));
            assertThat(world.apply(text.toString()).view().changes().any())
                    .as("%s", text)
                    .isFalse();
        }
    }

    @Test
    void preventDestroyStopsThePlan() {
        String guarded = data("a", "count = %d", "lifecycle { prevent_destroy = true }");
        world.apply(guarded.formatted(2));

        assertThat(world.apply(guarded.formatted(1))
                        .error()
                        .diagnostics()
                        .getFirst()
                        .detail())
                .startsWith("terraform_data.a[1] has prevent_destroy");
        assertThat(world.destroy(guarded.formatted(2), RunOptions.NONE).error()).isNotNull();
        assertThat(world.state).hasSize(2);
    }

    @Test
    void aTriggerFiresOnlyForWhatItNames() {
        String text = data("a", "input = %d")
                + data("whole", "lifecycle { replace_triggered_by = [terraform_data.a] }")
                + data("id", "lifecycle { replace_triggered_by = [terraform_data.a.id] }");
        world.apply(text.formatted(1));

        assertThat(history(world.apply(text.formatted(2))))
                .containsExactlyInAnyOrder("CHANGE a", "DELETE whole", "CHANGE whole");
    }

    @Test
    void aMoveKeepsTheObjectAndTheOrderOfRemoval() {
        world.apply(data("a") + data("b", "input = terraform_data.a.id"));
        ResourceObject object = world.state.get("terraform_data.a").object();
        String moved = "moved {\nfrom = terraform_data.a\nto = terraform_data.z\n}\n";

        World.Result result = world.apply(data("z") + data("b", "input = terraform_data.z.id") + moved);

        assertThat(history(result)).isEmpty();
        assertThat(result.view().changes().move()).isEqualTo(1);
        assertThat(world.state.get("terraform_data.z").object()).isEqualTo(object);
        assertThat(history(world.destroy())).containsExactly("DELETE b", "DELETE z");
    }

    @Test
    void importAndForgettingCallNoProvider() {
        assertThat(history(world.apply(data("a") + "import {\nto = terraform_data.a\nid = \"mine\"\n}\n")))
                .isEmpty();
        assertThat(world.state.get("terraform_data.a").object().attributes()).contains("mine");

        assertThat(history(world.apply("removed {\nfrom = terraform_data.a\nlifecycle { destroy = false }\n}\n")))
                .isEmpty();
        assertThat(world.state).isEmpty();
    }

    @Test
    void whatIsGoneIsCreatedAgainOrDropped() {
        world.apply(data("a") + data("b"));
        world.provider.gone.addAll(List.of("terraform_data.a", "terraform_data.b"));

        World.Result result = world.apply(data("a"));

        assertThat(history(result)).containsExactly("CHANGE a");
        assertThat(result.view().drift()).hasSize(2);
        assertThat(world.state).containsOnlyKeys("terraform_data.a");
    }

    @Test
    void aRefreshOnlyRunRecordsDriftAndChangesNothing() {
        world.apply(data("a") + data("b"));
        world.provider.gone.add("terraform_data.a");

        World.Result result = world.apply(
                data("a") + data("c") + "output \"n\" { value = 1 }\noutput \"c\" { value = terraform_data.c.id }",
                new RunOptions(RunOptions.Goal.REFRESH, List.of(), List.of(), true, null));

        assertThat(history(result)).isEmpty();
        assertThat(world.state).containsOnlyKeys("terraform_data.b");
        assertThat(world.outputs).containsOnlyKeys("n");
    }

    @Test
    void aTargetBringsItsDependenciesAndItsOutputs() {
        String text = data("a") + data("b", "count = 2", "input = terraform_data.a.id") + data("c")
                + "output \"a\" { value = terraform_data.a.id }\noutput \"b\" { value = terraform_data.b[*].id }\noutput \"c\" { value = terraform_data.c.id }\n";

        assertThat(history(world.apply(text, targets("terraform_data.b[1]"))))
                .containsExactly("CHANGE a", "CHANGE b[1]");
        assertThat(world.outputs).containsOnlyKeys("a");

        world.apply(text);
        assertThat(history(world.destroy(text, targets("terraform_data.a"))))
                .hasSize(3)
                .endsWith("DELETE a");
        assertThat(world.outputs).containsOnlyKeys("c");
    }

    @Test
    void aDataSourceWaitsOnlyForPendingChanges() {
        String text = data("a", "input = \"x\"")
                + "data \"null_data_source\" \"d\" { inputs = { v = terraform_data.a.input } }\n"
                + data("b", "input = data.null_data_source.d.outputs.v");

        assertThat(history(world.apply(text))).containsExactly("CHANGE a", "READ data.null_data_source.d", "CHANGE b");
        assertThat(history(world.apply(text))).isEmpty();
    }

    @Test
    void aFailedPostconditionStopsTheDependants() {
        World.Result result = world.apply(
                data("a", "lifecycle {\npostcondition {\ncondition = self.id == \"\"\nerror_message = \"No.\"\n}\n}")
                        + data("b", "input = terraform_data.a.id"));

        assertThat(result.error().diagnostics().getFirst().detail()).contains("No.");
        assertThat(world.state).containsOnlyKeys("terraform_data.a");
    }

    @Test
    void moduleInstancesComeAndGoAlone() {
        world.files.put(
                "m/main.tf",
                "variable \"v\" {}\n" + data("a", "input = var.v") + "output \"id\" { value = terraform_data.a.id }\n");
        String text = "module \"m\" {\nsource = \"./m\"\ncount = %d\nv = count.index\n}\n"
                + data("all", "input = module.m[*].id");
        world.apply(text.formatted(1));

        assertThat(history(world.apply(text.formatted(2)))).containsExactly("CHANGE module.m[1].a", "CHANGE all");
        assertThat(history(world.apply(text.formatted(1)))).containsExactly("DELETE module.m[1].a", "CHANGE all");
    }

    @Test
    void aCheckThatFailsDuringTheApplyOnlyWarns() {
        world.failing.add("READ data.null_data_source.probe");
        World.Result result = world.apply(data("a") + """
        check "health" {
          data "null_data_source" "probe" { inputs = { id = terraform_data.a.id } }
          assert {
            condition     = terraform_data.a.id == ""
            error_message = "Unwell."
          }
        }
        """);

        assertThat(result.error()).isNull();
        assertThat(world.warnings)
                .extracting(Problem::detail)
                .anyMatch(detail -> detail.contains("Unwell."))
                .anyMatch(detail -> detail.contains("could not be read"));
    }
}
