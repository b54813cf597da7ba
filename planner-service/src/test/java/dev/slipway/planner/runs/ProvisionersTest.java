package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.RunScripts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs under several orders of results, with the planner restarted at random points. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3, 4, 5, 6})
class ProvisionersTest {
    private static final String UPLOAD = "provisioner \"file\" {\nsource = \"run.sh\"\ndestination = \"run.sh\"\n}";

    private final World world;

    ProvisionersTest(long seed) {
        world = new World(seed);
        world.files.put("run.sh", "one");
    }

    private static String host(String... blocks) {
        return "resource \"terraform_data\" \"a\" {\nconnection { host = \"host\" }\n" + String.join("\n", blocks)
                + "\n}\n";
    }

    private static String run(String command) {
        return "provisioner \"remote-exec\" { inline = [\"" + command + "\"] }";
    }

    private static String atDestroy(String command) {
        return "provisioner \"remote-exec\" {\nwhen = destroy\ninline = [\"" + command + "\"]\n}";
    }

    private static RunOptions resume(boolean rerunInterrupted) {
        return new RunOptions(
                RunOptions.Goal.CONVERGE,
                List.of(),
                List.of(),
                true,
                new RunOptions.Resume("failed", rerunInterrupted));
    }

    private List<String> sent(String purpose) {
        return world.sent.get(purpose + " terraform_data.a").input().steps().stream()
                .map(step -> step.work() instanceof RunScripts scripts
                        ? scripts.scripts().getFirst().text().strip()
                        : "upload")
                .toList();
    }

    @Test
    void aResumeKeepsTheInstanceAndGoesOnFromTheFailure() {
        String dependant = "resource \"terraform_data\" \"b\" { input = terraform_data.a.id }\n";
        world.breaking.put("broken", StepStatus.FAILED);
        world.apply(host(run("first ${timestamp()}"), UPLOAD, run("broken"), run("last")) + dependant);

        World.Result result = world.apply(
                host(run("first ${timestamp()}"), UPLOAD, run("added"), run("fixed"), run("last")) + dependant,
                resume(false));

        assertThat(result.history()).containsExactly("PROVISION terraform_data.a", "CHANGE terraform_data.b");
        assertThat(sent("PROVISION")).containsExactly("added", "fixed", "last");
        assertThat(world.state.values()).noneMatch(StoredResource::tainted);
    }

    @Test
    void anUploadIsRepeatedOnlyIfItsFileHasChanged() {
        String text = host(UPLOAD, run("first"), run("broken"));
        world.breaking.put("broken", StepStatus.FAILED);
        world.apply(text);
        world.apply(text, resume(false));
        assertThat(sent("PROVISION")).containsExactly("broken");

        world.files.put("run.sh", "two");
        world.apply(text, resume(false));
        assertThat(sent("PROVISION")).containsExactly("upload", "broken");
    }

    @Test
    void anInterruptedStepNeedsTheUsersWord() {
        world.breaking.put("lost", StepStatus.INTERRUPTED);
        world.apply(host(run("first"), run("lost")));
        world.breaking.clear();

        assertThat(world.apply(host(run("first"), run("edited")), resume(false))
                        .error()
                        .diagnostics()
                        .getFirst()
                        .detail())
                .contains("-rerun-interrupted");
        assertThat(world.apply(host(run("first"), run("edited")), resume(true)).error())
                .isNull();
        assertThat(sent("PROVISION")).containsExactly("edited");
    }

    @Test
    void droppingTheFailedStepClearsTheTaint() {
        world.breaking.put("broken", StepStatus.FAILED);
        world.apply(host(run("first"), run("broken")));

        assertThat(world.apply(host(run("first")), resume(false)).history()).isEmpty();
        assertThat(world.state.get("terraform_data.a").tainted()).isFalse();
    }

    @Test
    void aTeardownOutlivesItsBlockAndItsFiles() {
        world.apply(host(UPLOAD.replace("source", "when = destroy\nsource"), atDestroy("bye ${self.id}")));
        world.files.clear();

        assertThat(world.apply("locals {}").history())
                .containsExactly("TEARDOWN terraform_data.a", "DELETE terraform_data.a");
        assertThat(sent("TEARDOWN")).containsExactly("upload", "bye id-0");
        assertThat(world.sent.get("TEARDOWN terraform_data.a").input().bundle()).isEqualTo("run-0");
    }

    @Test
    void aFailedTeardownKeepsTheInstanceAndCanBeFixedAndResumed() {
        world.apply(host(atDestroy("drain"), atDestroy("broken")));
        world.breaking.put("broken", StepStatus.FAILED);
        world.destroy();
        assertThat(world.state).hasSize(1);

        world.destroy(host(atDestroy("drain"), atDestroy("fixed")), resume(false));

        assertThat(sent("TEARDOWN")).containsExactly("fixed");
        assertThat(world.state).isEmpty();
    }

    @Test
    void thePlanSaysWhyATeardownIsSkipped() {
        String text = host(run("broken"), atDestroy("bye"));
        world.breaking.put("broken", StepStatus.FAILED);
        world.apply(text);

        World.Result result = world.destroy(text, RunOptions.NONE);

        assertThat(result.history()).containsExactly("DELETE terraform_data.a");
        assertThat(result.view().resources().getFirst().provisioners())
                .extracting(PlanView.PlannedProvisioner::skipped)
                .containsExactly("the object is tainted");
    }

    @Test
    void aRemovedBlockWithNoProvisionerDropsTheStoredOnes() {
        world.apply(host(atDestroy("bye")));

        assertThat(world.apply("removed {\nfrom = terraform_data.a\nlifecycle { destroy = true }\n}")
                        .history())
                .containsExactly("DELETE terraform_data.a");
    }
}
