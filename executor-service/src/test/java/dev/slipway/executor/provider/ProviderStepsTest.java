package dev.slipway.executor.provider;

import static dev.slipway.contracts.work.IgnoredChanges.NONE;
import static dev.slipway.executor.step.TestExecutor.attribute;
import static dev.slipway.executor.step.TestExecutor.configuration;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.IgnoredChanges.Step;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources.Instance;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.hcl.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the comparison of plans with OpenTofu's leaves out. */
class ProviderStepsTest {
    private static final String DATA = "terraform_data";
    private static final IgnoredChanges INPUT_A =
            new IgnoredChanges(false, List.of(List.of(Step.attribute("input"), Step.attribute("a"))));

    private final TestExecutor executor = TestExecutor.in(Path.of("/nonexistent"));

    @AfterEach
    void close() {
        executor.close();
    }

    @Test
    void anUpdateKeepsWhatIsIgnoredWhenItIsApplied() {
        ResourceObject prior = executor.create(DATA, "input = { a = 1, b = 1 }").object();
        StepResult result = executor.run(executor.change(DATA, prior, "input = { a = 2, b = 2 }", INPUT_A));
        assertThat(attribute(result.object().attributes(), "output"))
                .isEqualTo(Value.object(Map.of("a", Value.of(1), "b", Value.of(2))));
        assertThat(attribute(result.object().attributes(), "id")).isEqualTo(attribute(prior.attributes(), "id"));
    }

    @Test
    void aRequestedReplacementIgnoresNothing() {
        ResourceObject prior = executor.create(DATA, "input = { a = 1 }").object();
        Instance instance =
                new Instance("a", prior, null, configuration(BuiltInSchemas.TERRAFORM_DATA, "input = { a = 2 }"), true);
        String planned =
                executor.plan(DATA, true, INPUT_A, instance).plans().getFirst().planned();
        assertThat(attribute(planned, "input")).isEqualTo(Value.object(Map.of("a", Value.of(2))));
        assertThat(attribute(planned, "id").isKnown()).isFalse();
    }

    @Test
    void anImportHasOnlyItsIdAndIsThenUpdated() {
        Instance instance =
                new Instance("a", null, "abc", configuration(BuiltInSchemas.TERRAFORM_DATA, "input = 1"), false);
        InstancePlan plan = executor.plan(DATA, false, NONE, instance).plans().getFirst();
        assertThat(plan.refreshed().attributes())
                .isEqualTo("{\"id\":\"abc\",\"input\":null,\"output\":null,\"triggers_replace\":null}");
        assertThat(attribute(plan.planned(), "id")).isEqualTo(Value.of("abc"));
        assertThat(plan.requiresReplace()).isEmpty();
    }

    @Test
    void aNullResourceCannotBeImported() {
        StepResult result =
                executor.plan("null_resource", true, NONE, new Instance("null_resource.a", null, "1", null, false));
        assertThat(result.error().message()).isEqualTo("null_resource.a: A null_resource cannot be imported.");
    }

    @Test
    void terraformsUnmarkedOutputOfASensitiveInputIsNoChange() {
        ResourceObject pushed = new ResourceObject(
                "{\"id\":\"1\",\"input\":[\"!\",\"x\"],\"output\":\"x\",\"triggers_replace\":null}", 0, "");
        InstancePlan plan = executor.plan(DATA, pushed, "input = sensitive(\"x\")", NONE);
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
        assertThat(attribute(plan.planned(), "output").isSensitive()).isTrue();
    }

    @Test
    void aNullResourceThatIsMovedToTerraformDataKeepsItsIdAndItsTriggers() {
        ResourceObject moved =
                executor.create("null_resource", "triggers = { a = 1 }").object();
        InstancePlan plan = executor.plan(DATA, moved, "triggers_replace = { a = \"1\" }", NONE);
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
        assertThat(attribute(plan.planned(), "id")).isEqualTo(attribute(moved.attributes(), "id"));
    }

    @Test
    void nullDataSourceCopiesItsInputs() {
        String read =
                executor.read("null_data_source", "inputs = { a = 1 }").values().getFirst();
        assertThat(attribute(read, "outputs")).isEqualTo(Value.mapOfStrings(Map.of("a", "1")));
        assertThat(attribute(read, "has_computed_default")).isEqualTo(Value.of("default"));
        assertThat(attribute(read, "id")).isEqualTo(Value.of("static"));
        assertThat(attribute(read, "random").asString()).matches("\\d+");
    }
}
