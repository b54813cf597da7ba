package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs under several orders of results, with the planner restarted at random points. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
class RolloutsTest {
    private static final String SERVICE = "provisioner \"service\" {\nname = \"web\"\ncommand = \"%s\"\n}";
    private static final String DRAIN = "provisioner \"remote-exec\" {\nwhen = destroy\ninline = [\"drain\"]\n}";

    private final World world;

    RolloutsTest(long seed) {
        world = new World(seed);
    }

    private static String hosts(String name, int count, String... lines) {
        return "resource \"terraform_data\" \"" + name + "\" {\ncount = " + count
                + "\nconnection { host = \"host\" }\nprovisioner \"remote-exec\" { inline = [\"install\"] }\n"
                + String.join("\n", lines) + "\n}\n";
    }

    private static RunOptions rollout(String batchSize, String maxFailures) {
        return RunOptions.NONE.with(new Rollout(batchSize, maxFailures));
    }

    /** The instances that were under way together, from their first batch to the end of their {@code last} one. */
    private static List<String> batches(World.Result result, String last) {
        List<String> batches = new ArrayList<>();
        Set<String> batch = new TreeSet<>();
        Set<String> open = new TreeSet<>();
        for (String line : result.timeline()) {
            if (line.contains("[")) {
                String name = line.replaceAll(".*terraform_data\\.(\\w+)\\[(\\d+)].*", "$1$2");
                if (line.startsWith("+")) {
                    batch.add(name);
                    open.add(name);
                } else if (line.startsWith(last) && open.remove(name) && open.isEmpty()) {
                    batches.add(String.join(" ", batch));
                    batch.clear();
                }
            }
        }
        assertThat(open).as("instances that were left half done").isEmpty();
        return batches;
    }

    @Test
    void aRampWidensAndEachBatchWaitsForTheLast() {
        World.Result result = world.apply(hosts("a", 10), rollout("1,20%,100%", null));

        assertThat(result.error()).isNull();
        assertThat(batches(result, "PROVISION")).containsExactly("a0", "a1 a2", "a3 a4 a5 a6 a7 a8 a9");
    }

    @Test
    void eachResourceHasItsOwnRampAndSmallOnesShareABatch() {
        String text = hosts("a", 1) + hosts("b", 1) + hosts("c", 1) + hosts("d", 4, "depends_on = [terraform_data.c]");

        assertThat(batches(world.apply(text, rollout("1,2", null)), "PROVISION"))
                .containsExactly("a0", "b0 c0", "d0", "d1 d2", "d3");
    }

    @Test
    void aFailureStopsTheRolloutAndAResumeGoesOnWithTheRest() {
        world.failing.add("PROVISION terraform_data.a[2]");
        World.Result result = world.apply(hosts("a", 7), rollout("2", null));

        assertThat(batches(result, "PROVISION")).containsExactly("a0 a1", "a2 a3");
        assertThat(result.error().message()).endsWith("1 of 7 hosts failed, where none may. 3 were skipped.");

        world.failing.clear();
        RunOptions resume = new RunOptions(
                RunOptions.Goal.CONVERGE, List.of(), List.of(), true, new RunOptions.Resume("run-0", false));
        assertThat(batches(world.apply(hosts("a", 7), resume.with(new Rollout("2", null))), "PROVISION"))
                .containsExactly("a2 a4", "a5 a6");
    }

    @Test
    void failuresAddUpAcrossBatches() {
        IntStream.of(0, 3, 5).forEach(i -> world.failing.add("PROVISION terraform_data.a[" + i + "]"));

        assertThat(batches(world.apply(hosts("a", 10), rollout("2", "20%")), "PROVISION"))
                .containsExactly("a0 a1", "a2 a3", "a4 a5");
    }

    @Test
    void withoutBatchesNoHostStartsPastTheLimit() {
        world.parallelism = 1;
        world.apply(hosts("a", 6, "triggers_replace = 1"));
        IntStream.of(1, 2).forEach(i -> world.failing.add("PROVISION terraform_data.a[" + i + "]"));

        World.Result result = world.apply(hosts("a", 6, "triggers_replace = 2"), rollout(null, "1"));

        assertThat(batches(result, "PROVISION")).containsExactly("a0", "a1", "a2");
        assertThat(world.state).hasSize(6);
    }

    @Test
    void aFailedPostconditionCounts() {
        String check = "lifecycle {\npostcondition {\ncondition = self.id == \"\"\nerror_message = \"Unwell.\"\n}\n}";

        assertThat(batches(world.apply(hosts("a", 3, check), rollout("1", null)), "PROVISION"))
                .containsExactly("a0");
    }

    @Test
    void aReplacementIsDeletedOnlyInItsOwnBatchEvenIfItsTriggerChangesToo() {
        for (String trigger : List.of("input", "triggers_replace")) {
            String text = "resource \"terraform_data\" \"version\" { " + trigger + " = %d }\n"
                    + hosts("a", 5, "lifecycle { replace_triggered_by = [terraform_data.version] }", DRAIN);
            world.apply(text.formatted(1));

            World.Result result = world.apply(text.formatted(2), rollout("2", null));

            assertThat(result.error()).isNull();
            assertThat(batches(result, "PROVISION")).containsExactly("a0 a1", "a2 a3", "a4");
        }
    }

    @Test
    void nothingIsDeletedIfWhatItsSuccessorNeedsHasFailed() {
        String text = "resource \"terraform_data\" \"version\" { input = %d }\n"
                + hosts("a", 3, "triggers_replace = terraform_data.version.output", DRAIN);
        world.apply(text.formatted(1));
        world.failing.add("CHANGE terraform_data.version");

        assertThat(world.apply(text.formatted(2), rollout("1", null)).history())
                .containsExactly("CHANGE terraform_data.version");
    }

    @Test
    void anOldObjectThatGoesLastIsGoneBeforeTheNextBatch() {
        String text = hosts(
                "a",
                4,
                "triggers_replace = %d",
                "lifecycle { create_before_destroy = true }",
                SERVICE.formatted("app"));
        world.apply(text.formatted(1));

        assertThat(batches(world.apply(text.formatted(2), rollout("2", null)), "DELETE"))
                .containsExactly("a0 a1", "a2 a3");
    }

    @Test
    void whatDependsOnAReplacedHostIsStillDeletedBeforeIt() {
        String text = hosts("a", 2, "triggers_replace = %d")
                + "resource \"terraform_data\" \"link\" { triggers_replace = terraform_data.a[*].id }\n"
                + hosts("b", 2, "triggers_replace = terraform_data.link.id", DRAIN);
        world.apply(text.formatted(1));

        World.Result result = world.apply(text.formatted(2), rollout("1", null));

        assertThat(result.error()).isNull();
        assertThat(result.mostAtOnce()).isLessThanOrEqualTo(3);
        assertThat(result.history())
                .containsSubsequence(
                        "DELETE terraform_data.b[0]",
                        "TEARDOWN terraform_data.b[1]",
                        "DELETE terraform_data.a[0]",
                        "PROVISION terraform_data.a[0]",
                        "DELETE terraform_data.a[1]",
                        "PROVISION terraform_data.b[0]",
                        "CHANGE terraform_data.b[1]");
    }

    @Test
    void servicesAreChangedRestartedAndRemovedInBatches() {
        world.apply(hosts("a", 5, SERVICE.formatted("one")));

        assertThat(batches(world.apply(hosts("a", 5, SERVICE.formatted("two")), rollout("40%", null)), "PROVISION"))
                .containsExactly("a0 a1", "a2 a3", "a4");

        world.failing.add("RESTART web terraform_data.a[1]");
        World.Result restart = world.services(new RunOptions(
                        RunOptions.Goal.CONVERGE,
                        List.of(),
                        List.of(),
                        false,
                        null,
                        new RunOptions.Services(ServiceOperation.RESTART, "web", 0))
                .with(new Rollout("1,2", null)));
        assertThat(batches(restart, "RESTART")).containsExactly("a0", "a1 a2");
        assertThat(restart.neverSent()).hasSize(2);

        assertThat(batches(world.destroy("locals {}", rollout("3", null)), "DELETE"))
                .containsExactly("a0 a1 a2", "a3 a4");
    }
}
