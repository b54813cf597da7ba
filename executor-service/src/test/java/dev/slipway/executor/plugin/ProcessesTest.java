package dev.slipway.executor.plugin;

import static dev.slipway.executor.plugin.PluginRig.succeeded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.plugin.process.Launch;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.plugin.process.PluginProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a plugin's process starts and ends. Most use the real null provider, behind a script that notes each start. */
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class ProcessesTest {
    private static final Duration LONG = Duration.ofMinutes(3);
    private static final Duration SHORT = Duration.ofMillis(300);
    private static final Patience PATIENT = new Patience(LONG, LONG, LONG, LONG);
    private static final DescribePlugin DESCRIBE =
            new DescribePlugin(new Plugin(FakePlugin.SOURCE, "", null, List.of()), List.of(), List.of());

    @TempDir
    Path directory;

    private record Start(long pid, long child, Path temporary) {
        boolean isGone() {
            return !runs(pid) && !runs(child) && !Files.exists(temporary);
        }

        /** One that nobody has reaped has no command. */
        static boolean runs(long pid) {
            return ProcessHandle.of(pid)
                    .flatMap(found -> found.info().command())
                    .isPresent();
        }
    }

    /** An executor that starts the plugin it is given, and waits to be killed. */
    static final class Doomed {
        public static void main(String[] arguments) throws IOException, InterruptedException {
            Launch launch =
                    new Launch("fake", "fake", Path.of(arguments[0]), "", Map.of("PATH", "/usr/bin:/bin"), null);
            PluginProcess process = PluginProcess.start(launch, Patience.USUAL);
            Thread.sleep(LONG);
            process.end();
        }
    }

    private Path mirror() throws IOException {
        return FakePlugin.mirror(
                directory, """
                sleep 600 >/dev/null 2>&1 &
                echo "$$ $! $TMPDIR" >>'%s'
                for program in '%s'/*/hashicorp/null/*/*/terraform-provider-null*; do exec "$program"; done
                """.formatted(directory.resolve("starts"), System.getenv("TOFU_PLUGIN_DIR")));
    }

    private PluginRig rig(Path mirror, Patience patience) {
        return new PluginRig(directory, mirror.toString(), Map.of(), patience);
    }

    private List<Start> starts() throws IOException {
        Path file = directory.resolve("starts");
        return (Files.exists(file) ? Files.readAllLines(file) : List.<String>of())
                .stream()
                        .map(line -> line.split(" ", 3))
                        .map(words -> new Start(Long.parseLong(words[0]), Long.parseLong(words[1]), Path.of(words[2])))
                        .toList();
    }

    private void awaitAllGone() {
        await().atMost(LONG).until(() -> starts().stream().allMatch(Start::isGone));
    }

    @Test
    void theStepsOfOneRunAndOneProviderBlockShareAProcess() throws IOException {
        try (PluginRig rig = rig(mirror(), PATIENT)) {
            PluginRig.Kind kind = rig.kind(FakePlugin.SOURCE, "null_resource", "");
            PluginRig.Kind other = rig.kind(FakePlugin.SOURCE, "null_resource", "alias = 2");
            assertThat(starts()).as("The schemas are asked for once").hasSize(1);

            succeeded(kind.delete(kind.apply(null, "")));
            assertThat(starts()).hasSize(2);
            assertThat(Files.getPosixFilePermissions(starts().getLast().temporary()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(starts().getLast().temporary()).isDirectoryContaining("glob:**/plugin*");

            other.plan(null, "");
            succeeded(rig.batch(kind.planning(null, "")).ofRun("another").run().getFirst());
            assertThat(starts()).hasSize(4);
        }
        awaitAllGone();
    }

    @Test
    void anIdleProcessEndsWithItsChildren() throws IOException {
        try (PluginRig rig = rig(mirror(), new Patience(SHORT, LONG, LONG, LONG))) {
            PluginRig.Kind kind = rig.kind(FakePlugin.SOURCE, "null_resource", "");
            kind.plan(null, "");

            awaitAllGone();

            assertThat(kind.apply(null, "")).isNotNull();
        }
    }

    @Test
    void onlyAFewIdleProcessesAreKept() throws IOException {
        try (PluginRig rig = rig(mirror(), new Patience(Duration.ofDays(1), LONG, LONG, LONG))) {
            PluginRig.Kind kind = rig.kind(FakePlugin.SOURCE, "null_resource", "");
            for (int run = 0; run <= Pool.MOST_IDLE; run++) {
                succeeded(rig.batch(kind.planning(null, ""))
                        .ofRun("r" + run)
                        .run()
                        .getFirst());
            }

            await().atMost(LONG).until(starts().get(1)::isGone);
            assertThat(starts().stream().skip(2)).hasSize(Pool.MOST_IDLE).noneMatch(Start::isGone);
        }
    }

    @Test
    void aPluginDoesNotOutliveAnExecutorThatIsKilled() throws Exception {
        Path program;
        try (var files = Files.walk(mirror())) {
            program = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        Process executor = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName(),
                        program.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("executor.log").toFile())
                .start();
        try {
            await().atMost(LONG).until(() -> !starts().isEmpty());
            await().atMost(LONG)
                    .untilAsserted(
                            () -> assertThat(starts().getFirst().temporary()).isNotEmptyDirectory());
            assertThat(Start.runs(starts().getFirst().pid())).isTrue();
        } finally {
            executor.destroyForcibly().waitFor();
        }

        awaitAllGone();
    }

    @Test
    void aFrozenPluginIsEndedAndFailsOnlyItsOwnSteps() throws Exception {
        try (PluginRig rig = rig(mirror(), new Patience(LONG, LONG, Duration.ofSeconds(4), LONG))) {
            PluginRig.Kind kind = rig.kind(FakePlugin.SOURCE, "null_resource", "");
            kind.plan(null, "");
            Start frozen = starts().getLast();
            new ProcessBuilder("sh", "-c", "kill -s STOP " + frozen.pid())
                    .start()
                    .waitFor();

            StepResult result = rig.run(kind.planning(null, ""));

            assertThat(result.status()).isEqualTo(StepStatus.FAILED);
            assertThat(result.error().message()).contains("answered no health check for 4s");
            await().atMost(LONG).until(frozen::isGone);
            assertThat(kind.apply(null, "")).isNotNull();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            echo no libc >&2; exit 127                     @ (?s).*ended with exit status 127. Its last output:\\s+no libc
            echo '1|4|unix|/socket|grpc'; exec sleep 600   @ .*speaks version 4 of the plugin protocol.*
            echo '1|5|tcp|127.0.0.1:1|grpc'; exec sleep 600 @ .*listens outside the private directory.*
            echo "1|5|unix|$TMPDIR/../s|grpc"; exec sleep 600 @ .*listens outside the private directory.*
            """)
    void aPluginThatDoesNotStartProperlyIsRefused(String script, String message) throws IOException {
        try (PluginRig rig = rig(FakePlugin.mirror(directory, script), PATIENT)) {
            StepResult result = rig.run(DESCRIBE);

            assertThat(result.error().code()).isEqualTo("plugin_crashed");
            assertThat(result.error().message()).matches(message);
        }
    }

    @Test
    void aPluginThatGivesNoHandshakeIsEnded() throws IOException {
        try (PluginRig rig =
                rig(FakePlugin.mirror(directory, "exec sleep 600"), new Patience(LONG, SHORT, LONG, LONG))) {
            assertThat(rig.run(DESCRIBE).error().message())
                    .isEqualTo("The plugin " + FakePlugin.SOURCE
                            + " 1.0.0 did not start within 0.3s. It printed nothing.");
        }
    }
}
