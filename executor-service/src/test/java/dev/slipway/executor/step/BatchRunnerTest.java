package dev.slipway.executor.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.logical.BuiltInProviders;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.ssh.SshHosts;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs batches of the built-in providers' steps, which need no host. */
class BatchRunnerTest {
    private final SshHosts hosts = new SshHosts(1024);

    @AfterEach
    void close() {
        hosts.close();
    }

    private static String data(Value input, String trigger) {
        return ValueCodec.encode(Value.object(Map.of("input", input, "triggers_replace", Value.of(trigger))));
    }

    private static Work create(String configuration, String approved) {
        return new ApplyResource(
                BuiltInSchemas.TERRAFORM_PROVIDER,
                "terraform_data",
                null,
                configuration,
                approved,
                IgnoredChanges.NONE);
    }

    private InstancePlan plan(ResourceObject prior, String configuration) {
        Work work = new PlanResources(
                BuiltInSchemas.TERRAFORM_PROVIDER,
                "terraform_data",
                true,
                IgnoredChanges.NONE,
                List.of(new PlanResources.Instance("a", prior, null, configuration, false)));
        return run(0, false, work).getFirst().plans().getFirst();
    }

    private Work goodStep() {
        return create(
                data(Value.of("x"), "1"), plan(null, data(Value.unknown(), "1")).planned());
    }

    private Work contradictingStep() {
        return create(
                data(Value.of("x"), "1"), plan(null, data(Value.of("y"), "1")).planned());
    }

    @Test
    void aCreateThatIsRepeatedMakesTheSameObject() {
        ResourceObject object = run(0, false, goodStep()).getFirst().object();
        assertThat(ValueCodec.decode(object.attributes()).attribute("output")).contains(Value.of("x"));
        assertThat(run(0, false, goodStep()).getFirst().object()).isEqualTo(object);
    }

    @Test
    void onlyTheTriggerForcesAReplacement() {
        ResourceObject object = run(0, false, goodStep()).getFirst().object();
        assertThat(plan(object, data(Value.of("x"), "1")).planned()).isEqualTo(object.attributes());
        assertThat(plan(object, data(Value.of("y"), "1")).requiresReplace()).isEmpty();
        assertThat(plan(object, data(Value.of("x"), "2")).requiresReplace()).containsExactly("triggers_replace");
    }

    @Test
    void aChangeThatWasNotApprovedFailsAndTheRestIsSkipped() {
        List<StepResult> results = run(0, false, contradictingStep(), goodStep());
        assertThat(results).extracting(StepResult::status).containsExactly(StepStatus.FAILED, StepStatus.SKIPPED);
        assertThat(results.getFirst().error().code()).isEqualTo("plan_contradicted");
    }

    @Test
    void stepsWhoseResultsAreStoredDoNotRunAgain() {
        assertThat(run(1, false, contradictingStep(), goodStep()))
                .extracting(StepResult::status)
                .containsExactly(StepStatus.SUCCEEDED);
    }

    @Test
    void aCancelledBatchStartsNothing() {
        assertThat(run(0, true, goodStep(), goodStep()))
                .extracting(StepResult::status)
                .containsExactly(StepStatus.CANCELLED, StepStatus.CANCELLED);
    }

    private List<StepResult> run(int succeededBefore, boolean cancelled, Work... work) {
        List<BatchInput.Step> steps = new ArrayList<>();
        List<Claim.Progress> progress = new ArrayList<>();
        for (Work each : work) {
            progress.add(new Claim.Progress(
                    steps.size() < succeededBefore ? StepStatus.SUCCEEDED : StepStatus.PENDING, null, 0));
            steps.add(new BatchInput.Step("" + steps.size(), Duration.ofMinutes(5), false, each));
        }
        Link link = new Link(
                new Claim(
                        "batch",
                        "run",
                        "bundle",
                        Caller.ANONYMOUS,
                        1,
                        "",
                        new BatchInput(steps, List.of(), null),
                        progress,
                        List.of(),
                        Map.of(),
                        cancelled),
                new ArrayList<>());
        new BatchRunner(hosts, new ProviderSteps(BuiltInProviders.all()), null).run(link);
        return link.results();
    }

    private record Link(Claim claim, List<StepResult> results) implements BatchLink {
        @Override
        public CompletableFuture<Void> cancellation() {
            return claim.cancelled() ? CompletableFuture.completedFuture(null) : new CompletableFuture<>();
        }

        @Override
        public void report(Report report) {
            if (report instanceof Report.Ended ended) {
                results.add(ended.result());
            }
        }

        @Override
        public void print(Report.Printed output) {}

        @Override
        public void remember(HostIdentity host) {}

        @Override
        public void finish() {}
    }
}
