package dev.slipway.executor.plugin;

import static dev.slipway.executor.plugin.PluginRig.succeeded;
import static dev.slipway.executor.step.TestExecutor.attribute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slipway.configuration.state.StateFields;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Protocol 6, and what only a plugin that misbehaves on request can show. */
final class FakePluginTest {
    private static final Duration LONG = Duration.ofMinutes(3);

    @TempDir
    static Path directory;

    private static String mirror;
    private static PluginRig rig;
    private static PluginRig.Kind thing;

    @BeforeAll
    static void start() throws IOException {
        mirror = FakePlugin.mirror(directory).toString();
        rig = new PluginRig(
                directory, mirror, Map.of("CALLER", "yes", "SLIPWAY_TOKEN", "t"), new Patience(LONG, LONG, LONG, LONG));
        thing = rig.kind(FakePlugin.SOURCE, "fake_thing", "");
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @BeforeEach
    void forgetCalls() throws IOException {
        Files.deleteIfExists(directory.resolve("calls"));
    }

    private static List<String> calls() throws IOException {
        return FakePlugin.calls(directory);
    }

    private static Thread startUntil(TestBatch batch, String call) {
        Thread thread = batch.start();
        await().atMost(LONG).until(() -> calls().contains(call));
        return thread;
    }

    @Test
    void nestedAttributesDynamicValuesAndPrivateDataTravel() throws IOException {
        String arguments = """
                name = "a", password = "unstored", anything = {n = 0.1, l = [true, "x"]},
                many = [{key = "k", filled = null, pin = "1234"}], rule = [{key = "r"}]""";

        ResourceObject made = thing.apply(null, arguments);

        assertThat(attribute(made.attributes(), "anything")).isEqualTo(PluginRig.object("n = 0.1, l = [true, \"x\"]"));
        Map<String, Value> first =
                attribute(made.attributes(), "many").element(0).attributes();
        assertThat(first.get("pin").isSensitive()).isTrue();
        assertThat(first.get("key").isSensitive()).isFalse();
        assertThat(made.attributes() + made.stateFields()).doesNotContain("unstored");
        assertThat(made.privateData()).isBase64().asBase64Decoded().asString().isEqualTo("applied");

        InstancePlan again = thing.plan(made, arguments);
        assertThat(again.refreshed()).isEqualTo(made);
        assertThat(again.planned()).isEqualTo(made.attributes());
        assertThat(again.requiresReplace()).isEmpty();
        assertThat(thing.plan(made, "name = \"b\"").requiresReplace()).containsExactly("name");

        succeeded(thing.delete(made));
        assertThat(calls())
                .containsSubsequence("apply a with planned unstored", "delete with deletion planned")
                .doesNotContain("schema");
    }

    @Test
    void onlyTheOlderSdkMayDepartFromTheConfiguration() {
        ResourceObject made = thing.apply(null, "name = \"loose\", note = \"a\"");
        assertThat(attribute(made.attributes(), "note")).isEqualTo(Value.of("A!"));
        assertThat(attribute(made.attributes(), "rule").elements()).isEmpty();

        PluginRig.Kind ignoring = rig.kind(FakePlugin.SOURCE, "fake_thing", "").ignoring("note");
        assertThat(ignoring.plan(made, "name = \"loose\", note = \"b\"").planned())
                .isEqualTo(made.attributes());

        assertThat(rig.run(thing.planning(null, "name = \"wayward\", note = \"a\""))
                        .error()
                        .message())
                .contains("planned another note than the configuration has", "bug in the plugin");
    }

    @Test
    void anAnswerThatDoesNotFitTheSchemaIsRefused() {
        StepResult result = rig.run(thing.planning(null, "name = \"garbled\""));

        assertThat(result.status()).isEqualTo(StepStatus.FAILED);
        assertThat(result.error().message()).contains("does not have the type that the schema gives it");
    }

    @Test
    void whatAFailedChangeHasMadeIsKept() {
        StepResult partial = rig.run(thing.change(null, "name = \"partial\""));
        StepResult liar = rig.run(thing.change(null, "name = \"liar\""));
        StepResult refused = rig.run(thing.change(null, "name = \"refused\""));

        assertThat(List.of(partial, liar, refused))
                .extracting(StepResult::status)
                .containsOnly(StepStatus.FAILED);
        assertThat(StateFields.json(partial.object().stateFields()).orElseThrow())
                .contains("thing-1");
        assertThat(partial.error().diagnostics().getFirst().detail()).isEqualTo("Its token is (sensitive value).");
        assertThat(liar.error().message()).contains("gave note another value than it had planned");
        assertThat(liar.object()).isNotNull();
        assertThat(refused.error().message()).isEqualTo("No room");
        assertThat(refused.object()).isNull();

        StepResult update = rig.run(thing.change(partial.object(), "name = \"partial\", note = \"new\""));
        assertThat(update.status()).isEqualTo(StepStatus.FAILED);
        assertThat(attribute(update.object().attributes(), "note")).isEqualTo(Value.of("new"));
    }

    @Test
    void aCreateWaitsUntilItsStartIsStoredAndIsNeverSentAgain() throws Exception {
        CompletableFuture<Void> stored = new CompletableFuture<>();
        TestBatch first = rig.batch(thing.change(null, "name = \"once\"")).storedWhen(stored);
        Thread running = first.start();
        await().atMost(LONG).until(() -> stored.getNumberOfDependents() > 0);
        running.interrupt();
        running.join();

        StepResult result = first.takenOver().run().getFirst();

        assertThat(first.results()).isEmpty();
        assertThat(result.status()).isEqualTo(StepStatus.INTERRUPTED);
        assertThat(result.error().code()).isEqualTo("create_lost");
        assertThat(result.error().message()).contains("import {", "to = fake_thing.a");
        assertThat(calls()).noneMatch(call -> call.startsWith("apply"));
    }

    @Test
    void aCrashFailsItsStepWithThePanicAndTheNextStepGetsANewProcess() throws IOException {
        ApplyResource create = thing.change(null, "name = \"crash\", note = local.secret");

        StepResult result = rig.run(create);

        assertThat(result.status()).isEqualTo(StepStatus.INTERRUPTED);
        assertThat(result.error().message())
                .contains("ended with exit status 2", "panic: cannot cope with (sensitive value)", "import {")
                .doesNotContain("chatter", PluginRig.SECRET)
                .hasLineCount(36);
        assertThat(thing.apply(null, "name = \"next\"")).isNotNull();
        assertThat(calls())
                .containsOnlyOnce("apply crash with planned")
                .endsWith("configure", "apply next with planned");
    }

    @Test
    void aCancellationStopsThePluginAndKeepsWhatItReturns() throws Exception {
        TestBatch batch = rig.batch(thing.change(null, "name = \"stoppable\""));
        Thread running = startUntil(batch, "apply stoppable with planned");

        batch.cancel();
        running.join();

        assertThat(calls()).contains("stop");
        assertThat(batch.results().getFirst().error().message()).isEqualTo("Stopped");
        assertThat(batch.results().getFirst().object()).isNotNull();
    }

    @Test
    void aPluginGetsItsCallersVariablesAndDirectory() throws IOException {
        Map<String, Value> facts = attribute(succeeded(thing.read("")).values().getFirst(), "facts")
                .attributes();

        assertThat(facts)
                .containsEntry("CALLER", Value.of("yes"))
                .containsEntry("directory", Value.of(directory.toRealPath().toString()))
                .doesNotContainKeys("SLIPWAY_TOKEN", "PASSED_ON");
    }

    @Test
    @Tag("slow")
    void aCallThatHangsFailsAloneAtItsDeadline() {
        ApplyResource create = thing.change(null, "name = \"deaf\"");

        StepResult result =
                rig.batch(create).within(Duration.ofSeconds(10)).run().getFirst();

        assertThat(result.status()).isEqualTo(StepStatus.INTERRUPTED);
        assertThat(result.error().message()).contains("did not answer within 10s", "still waiting", "import {");
        assertThat(thing.apply(null, "name = \"next\"")).isNotNull();
    }

    @Test
    @Tag("slow")
    void inAClusterAPluginGetsLittleAndIsEndedIfItWillNotStop() throws Exception {
        try (PluginRig cluster =
                new PluginRig(directory, mirror, null, new Patience(LONG, LONG, LONG, Duration.ofMillis(200)))) {
            PluginRig.Kind kind = cluster.kind(FakePlugin.SOURCE, "fake_thing", "");
            Map<String, Value> facts = attribute(
                            succeeded(kind.read("")).values().getFirst(), "facts")
                    .attributes();
            assertThat(facts).containsKey("PASSED_ON").doesNotContainKeys("CALLER", "HOME");
            Path own = Path.of(facts.get("directory").asString());
            assertThat(own)
                    .hasFileName(Path.of(facts.get("TMPDIR").asString())
                            .getFileName()
                            .toString());

            TestBatch batch = cluster.batch(kind.change(null, "name = \"deaf\""));
            Thread running = startUntil(batch, "apply deaf with planned");
            batch.cancel();
            running.join();

            assertThat(batch.results().getFirst().status()).isEqualTo(StepStatus.INTERRUPTED);
            assertThat(batch.results().getFirst().error().message()).contains("after the run was cancelled");
            await().atMost(LONG).until(() -> !Files.exists(own));
        }
    }
}
