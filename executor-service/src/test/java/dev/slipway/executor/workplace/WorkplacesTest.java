package dev.slipway.executor.workplace;

import static dev.slipway.contracts.work.IgnoredChanges.NONE;
import static dev.slipway.executor.step.TestExecutor.BARE_ENVIRONMENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.RunLocal;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkplacesTest {
    @TempDir
    Path scratch;

    @TempDir
    Path disk;

    private static RunLocal command(String text) {
        return new RunLocal(text, List.of(), null, Map.of(), false);
    }

    private static String output(TestBatch batch) {
        assertThat(batch.run().getFirst().succeeded())
                .as("%s %s", batch.results(), batch.output())
                .isTrue();
        return batch.output();
    }

    private TestExecutor cluster() {
        return new TestExecutor(
                new LocalPolicy(false, true, scratch, BARE_ENVIRONMENT),
                new Caller(disk + "/project", "/home/me", Map.of()));
    }

    @ParameterizedTest(name = "local server: {0}")
    @ValueSource(booleans = {false, true})
    void withoutTheSettingNoStepTouchesTheExecutorsFiles(boolean localServer) throws IOException {
        Path file = Files.writeString(disk.resolve("file"), "text");
        String named = "filename = \"" + file + "\"";
        String configuration = TestExecutor.configuration(BuiltInSchemas.LOCAL_FILE, named + ", content = \"\"");
        ResourceObject stored = new ResourceObject(configuration, 0, "");
        Caller caller = localServer ? Caller.ANONYMOUS : new Caller(disk.toString(), "/home/me", BARE_ENVIRONMENT);
        try (TestExecutor executor =
                new TestExecutor(new LocalPolicy(localServer, false, scratch, BARE_ENVIRONMENT), caller)) {
            assertThat(List.of(
                            executor.run(command("rm " + file)),
                            executor.read("local_file", named),
                            executor.read("local_sensitive_file", named),
                            executor.plan(
                                    "local_file",
                                    true,
                                    NONE,
                                    new PlanResources.Instance("a", stored, null, null, false)),
                            executor.run(new ApplyResource(
                                    BuiltInSchemas.LOCAL_PROVIDER, "local_file", null, configuration, "{}", NONE)),
                            executor.delete("local_file", stored)))
                    .allSatisfy(result -> assertThat(result.error().message()).contains("slipway.local-work=true"));
        }
        assertThat(file).hasContent("text");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aRunsStepsShareACopyOfItsBundleWhichNoOtherRunSees() throws IOException {
        try (TestExecutor executor = cluster()) {
            executor.bundling("bin/tool", 0755, "#!/bin/sh\necho tool")
                    .bundling(".slipway/outside" + disk + "/beside", 0600, "beside\n");
            assertThat(output(executor.batch(command("bin/tool; cat ../beside; ls -A; touch made"))))
                    .isEqualTo("tool\nbeside\nbin\n");
            executor.create(
                    "local_file", "filename = \"" + disk + "/project/absolute\", source = \"" + disk + "/beside\"");
            assertThat(output(executor.batch(command("cat absolute made")))).isEqualTo("beside\n");
            assertThat(output(executor.batch(command("ls")).ofRun("other"))).isEqualTo("bin\n");
        }
        assertThat(disk).isEmptyDirectory();
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aWorkspaceGoesWithItsRunUnlessTheRunCameBackAndNoLinkIsFollowed() throws IOException {
        Path kept = Files.createFile(disk.resolve("kept"));
        try (TestExecutor executor = cluster()) {
            Workplaces workplaces = executor.workplaces();
            Path workspace =
                    Path.of(output(executor.batch(command("mkdir d; ln -s " + disk + " d/link; chmod 500 d; pwd")))
                            .strip());
            Workplaces.Census stale = workplaces.census();
            executor.run(command("true"));
            workplaces.vacate("run", stale);
            assertThat(workspace).exists();
            workplaces.vacate("run", workplaces.census());
            assertThat(workspace).doesNotExist();
            assertThat(workplaces.census().runs()).isEmpty();
        }
        assertThat(kept).exists();
    }

    @Test
    void aNewExecutorRemovesTheWorkspacesOfADeadOneAndNotOfALiveOne() throws IOException {
        Path dead = Files.createDirectory(scratch.resolve("slipway-workspaces-dead"));
        Files.createFile(dead.resolve("lock"));
        try (TestExecutor live = cluster()) {
            assertThat(dead).doesNotExist();
            live.run(command("touch made"));
            cluster().close();
            assertThat(output(live.batch(command("ls")))).isEqualTo("made\n");
        }
    }

    @Test
    void aDirectoryThatIsNotOnTheLocalServersMachineIsNamed() {
        try (TestExecutor executor = TestExecutor.in(disk.resolve("gone"))) {
            assertThat(executor.run(command("true")).error().message()).contains(disk + "/gone, does not exist");
        }
    }

    @Test
    void onlyHarmlessAndNamedVariablesOfTheExecutorArePassedOn() {
        Map<String, String> own =
                Map.of("PATH", "", "LC_ALL", "", "SLIPWAY_SERVICE_TOKEN", "", "KUBECONFIG", "", "OTHER", "");
        assertThat(LocalPolicy.passedOn(own, List.of("KUBECONFIG"))).containsOnlyKeys("PATH", "LC_ALL", "KUBECONFIG");
    }
}
