package dev.slipway.executor.step;

import static dev.slipway.executor.step.TestExecutor.attribute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.hcl.value.Value;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs batches of the built-in providers' steps, which need no host. */
class BatchRunnerTest {
    private static final String TYPE = "terraform_data";

    private final TestExecutor executor = TestExecutor.in(Path.of("/nonexistent"));

    @AfterEach
    void close() {
        executor.close();
    }

    private Work createApprovedAs(String planned) {
        return new ApplyResource(
                BuiltInSchemas.TERRAFORM_PROVIDER,
                TYPE,
                null,
                TestExecutor.configuration(BuiltInSchemas.TERRAFORM_DATA, "input = \"x\""),
                executor.plan(TYPE, null, planned, IgnoredChanges.NONE).planned(),
                IgnoredChanges.NONE);
    }

    private Work goodStep() {
        return createApprovedAs("input = local.later");
    }

    private Work contradictingStep() {
        return createApprovedAs("input = \"y\"");
    }

    @Test
    void aCreateThatIsRepeatedMakesTheSameObject() {
        ResourceObject object = executor.run(goodStep()).object();
        assertThat(attribute(object.attributes(), "output")).isEqualTo(Value.of("x"));
        assertThat(executor.run(goodStep()).object()).isEqualTo(object);
    }

    @Test
    void aChangeThatWasNotApprovedFailsAndTheRestIsSkipped() {
        List<StepResult> results =
                executor.batch(contradictingStep(), goodStep()).run();
        assertThat(results).extracting(StepResult::status).containsExactly(StepStatus.FAILED, StepStatus.SKIPPED);
        assertThat(results.getFirst().error().code()).isEqualTo("plan_contradicted");
    }

    @Test
    void stepsWhoseResultsAreStoredDoNotRunAgain() {
        assertThat(executor.batch(contradictingStep(), goodStep())
                        .after(StepStatus.SUCCEEDED)
                        .run())
                .extracting(StepResult::status)
                .containsExactly(StepStatus.SUCCEEDED);
    }

    @Test
    void aCancelledBatchStartsNothing() {
        assertThat(executor.batch(goodStep(), goodStep()).cancel().run())
                .extracting(StepResult::status)
                .containsExactly(StepStatus.CANCELLED, StepStatus.CANCELLED);
    }
}
